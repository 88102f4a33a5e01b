"""The file that makes a folder a store, and says which format it has."""

import os
import re

from cgtatlas.base.errors import InputError
from cgtatlas.store.address import open_location
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import FORMAT, format_of, read_record, write_record
from cgtatlas.store.release_record import RECORD

MARKER = "cgtatlas-store.json"
FORMAT_1_RECORD = re.compile(r"studies/(\w+)\.(?:finished|begun)\.json")
FORMAT_2_MANIFEST = re.compile(r"tables/(\w+)/_manifest\.json")


def is_marked(location: Location) -> bool:
    """Whether the marker is whole. A release, or a store of a newer format, is refused."""
    try:
        read_record(location, MARKER)
    except (MissingFileError, DamagedFileError):
        if location.exists(RECORD):
            raise InputError(
                f"{location.name} is a release, which never changes; `cgtatlas seed` makes a"
                " store of it"
            ) from None
        return False
    return True


def store_format(location: Location) -> int:
    """If the marker is lost, the files that only earlier formats had still tell."""
    if is_marked(location):
        return format_of(location, MARKER)
    if any(map(FORMAT_1_RECORD.fullmatch, location.list("studies"))):
        return 1
    return 2 if any(map(FORMAT_2_MANIFEST.fullmatch, location.list("tables"))) else FORMAT


def write_marker(location: Location) -> None:
    write_record(location, MARKER, {"kind": "cgtatlas store"})


def mark(location: Location) -> None:
    if not is_marked(location):
        write_marker(location)


def is_store(location: Location) -> bool:
    # Every manifest states its format, so a store that lost its marker can still be read.
    return is_marked(location) or location.exists(MARKER) or bool(location.list("studies"))


def open_store(url: str | os.PathLike[str]) -> Location:
    """A store that is there already."""
    location = open_location(url)
    if not is_store(location):
        raise InputError(f"there is no store at {location.name}; `cgtatlas run` makes one")
    return location
