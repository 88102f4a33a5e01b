"""Opening a store in today's format, whichever release wrote it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from cgtatlas.flows import format_4, format_5
from cgtatlas.flows.progress import Watcher
from cgtatlas.store.bounds import part_bounds
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError, UnwritableError
from cgtatlas.store.lock import exclusive
from cgtatlas.store.manifest import FORMAT, TableManifest, table_path, write_record
from cgtatlas.store.overlay import Overlay
from cgtatlas.store.root import FORMAT_2_MANIFEST, is_marked, store_format, write_marker
from cgtatlas.store.tables import table_names


def _convert(location: Location, found: int) -> None:
    """From that format. Each step can be repeated after an interruption."""
    # Format 3 took each table's manifest out of its folder.
    for match in filter(None, map(FORMAT_2_MANIFEST.fullmatch, location.list("tables"))):
        location.write(table_path(match[1]), location.read(match[0]))
        location.remove(match[0])
    if found == 1:
        from cgtatlas.flows.format_1 import upgrade

        upgrade(location)


def _add_bounds(location: Location) -> None:
    """Format 4 put each part's bounds in its table's manifest."""
    for name in table_names(location):
        with suppress(MissingFileError, DamagedFileError):
            table = TableManifest.read(location, name)
            if (bounds := part_bounds(location, table.parts, table.bounds)) != table.bounds:
                write_record(location, table_path(name), vars(replace(table, bounds=bounds)))


def _mark_as_current(location: Location) -> None:
    # A damaged marker is left for `verify` to name.
    if is_marked(location):
        write_marker(location)


def previewed(location: Location) -> Location:
    """The store for reading. Whatever is written to it stays in memory."""
    view = Overlay(location)
    if (found := store_format(view)) < FORMAT:
        _convert(view, found)
        _mark_as_current(view)
    return view


@contextmanager
def for_writing(location: Location, watcher: Watcher) -> Iterator[Location]:
    """The store, locked and upgraded."""
    with exclusive(location, watcher.note):
        if (found := store_format(location)) < FORMAT:
            _convert(location, found)
            _add_bounds(location)
            format_4.upgrade(location, watcher)
            format_5.upgrade(location, watcher)
            _mark_as_current(location)
            watcher.note(
                f"Upgraded {location.name} to the current format. Its results are all kept."
            )
        else:
            # Shards that were copied in by hand.
            if format_4.raw_pieces(location):
                format_4.upgrade(location, watcher)
            format_5.upgrade_strays(location)
        yield location


@contextmanager
def for_writing_if_allowed(location: Location, watcher: Watcher) -> Iterator[Location]:
    """For work that only refreshes figures or claims, and so can use a read-only store."""
    with ExitStack() as stack:
        try:
            opened = stack.enter_context(for_writing(location, watcher))
        except UnwritableError:
            opened = previewed(location)
        yield opened
