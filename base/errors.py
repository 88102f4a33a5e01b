"""The errors that users are meant to see. Each message names its cause."""


class AtlasError(Exception):
    """A run or a check failed."""


class InputError(AtlasError, ValueError):
    """What the user typed, or wrote in a file, cannot be used."""


class StoreError(AtlasError):
    """A store cannot be read or written, or its content is damaged."""
