"""Opening a store in today's format, whichever release wrote it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from cgtatlas.store.location import Location, UnwritableError
from cgtatlas.store.lock import exclusive
from cgtatlas.store.manifest import FORMAT, table_path
from cgtatlas.store.overlay import Overlay
from cgtatlas.store.root import FORMAT_2_MANIFEST, is_marked, store_format, write_marker


def _upgrade(location: Location) -> bool:
    """Returns whether there was anything to do. Each step can be repeated after an interruption."""
    found = store_format(location)
    if found == FORMAT:
        return False
    # Format 3 took each table's manifest out of its folder.
    for match in filter(None, map(FORMAT_2_MANIFEST.fullmatch, location.list("tables"))):
        location.write(table_path(match[1]), location.read(match[0]))
        location.remove(match[0])
    if found == 1:
        from cgtatlas.flows.format_1 import upgrade

        upgrade(location)
    # A damaged marker is left for `verify` to name.
    if is_marked(location):
        write_marker(location)
    return True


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
