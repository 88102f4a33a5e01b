"""Opening a store in today's format, whichever release wrote it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from cgtatlas.store.location import Location, UnwritableError
from cgtatlas.store.lock import exclusive
from cgtatlas.store.overlay import Overlay
from cgtatlas.store.root import is_of_earlier_format


def _upgrade(location: Location) -> bool:
    if is_earlier := is_of_earlier_format(location):
        from cgtatlas.flows.format_1 import upgrade

        upgrade(location)
    return is_earlier


def previewed(location: Location) -> Location:
    """The store for reading. Whatever is written to it stays in memory."""
    view = Overlay(location)
    _upgrade(view)
    return view


@contextmanager
def for_writing(location: Location, note: Callable[[str], None]) -> Iterator[Location]:
    """The store, locked and upgraded."""
    with exclusive(location, note):
        if _upgrade(location):
            note(f"Upgraded {location.name} to the current format. Its results are all kept.")
        yield location


@contextmanager
def for_writing_if_allowed(location: Location, note: Callable[[str], None]) -> Iterator[Location]:
    """For work that only refreshes figures or claims, and so can use a read-only store."""
    with ExitStack() as stack:
        try:
            opened = stack.enter_context(for_writing(location, note))
        except UnwritableError:
            opened = previewed(location)
        yield opened
