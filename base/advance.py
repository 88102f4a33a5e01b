"""How long work reports its progress, in every layer."""

from collections.abc import Callable

Advance = Callable[[str, int, int], None]
"""Takes the name of a stage, how much of it is done, and its size."""
