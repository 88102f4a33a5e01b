"""A release while it is written. It becomes `DEST/VERSION` in one last step, or not at all."""

import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from cgtatlas.base.errors import InputError, StoreError
from cgtatlas.base.file_lock import NoLocksError, locked
from cgtatlas.store.blocks import hashed_blocks
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.folder import Folder, write_failure
from cgtatlas.store.location import Location
from cgtatlas.store.lock import exclusive
from cgtatlas.store.release import is_release
from cgtatlas.store.release_record import SUMS, sums_text

UNFINISHED = ".cgtatlas-unfinished"


@dataclass
class Draft:
    location: Location
    folder: str
    files: dict[str, Checksum] = field(default_factory=dict)
    blocks: dict[str, list[str]] = field(default_factory=dict)

    @contextmanager
    def writing(self, path: str) -> Iterator[Path]:
        with self.location.writing(f"{self.folder}/{path}") as temporary:
            yield temporary
            with temporary.open("rb") as file:
                self.files[path], hashes = hashed_blocks(file)
        if len(hashes) > 1:
            self.blocks[path] = hashes

    def write(self, path: str, content: bytes) -> None:
        with self.writing(path) as temporary:
            temporary.write_bytes(content)

    def seal(self) -> None:
        found = self.location.list(self.folder)
        for path, file in self.files.items():
            if found.get(f"{self.folder}/{path}") != file.bytes:
                raise StoreError(f"{path} was changed while the release was being written")
        self.write(SUMS, sums_text(self.files))


def _taken(destination: Location, version: str) -> InputError:
    return InputError(
        f"{destination.describe(version)} is there already, and a version is never overwritten;"
        " give another --version"
    )


def refuse_if_taken(destination: Location, version: str) -> None:
    if is_release(destination):
        raise InputError(f"{destination.name} is a release itself; give the folder above it")
    if isinstance(destination, Folder):
        place = destination.root / version
        is_taken = place.is_symlink() or place.is_file() or bool(destination.list(version))
    else:
        is_taken = destination.exists(version) or bool(
            destination.list(version).keys() - _leftovers(destination, version)
        )
    if is_taken:
        raise _taken(destination, version)


@contextmanager
def drafting(
    destination: Location, version: str, paths: Iterable[str], waiting: Callable[[str], None]
) -> Iterator[Draft]:
    """A draft in which to write these paths. It is sealed unless the block raises."""
    if isinstance(destination, Folder):
        with _in_hidden_folder(destination, version) as draft:
            yield draft
    else:
        with exclusive(destination, waiting), _in_place(destination, version, paths) as draft:
            yield draft


def _sweep(folder: Path) -> None:
    """Remove what killed publishers left. A live one holds its lock."""
    for leftover in folder.glob(f"{UNFINISHED}-*"):
        with suppress(OSError), locked(leftover / "lock", waits=False):
            shutil.rmtree(leftover)


@contextmanager
def _in_hidden_folder(destination: Folder, version: str) -> Iterator[Draft]:
    hidden = destination.root / f"{UNFINISHED}-{secrets.token_hex(8)}"
    lock = ExitStack()
    try:
        try:
            _sweep(destination.root)
            hidden.mkdir(parents=True)
            # Where there are no locks, no other publisher can sweep this folder either.
            with suppress(NoLocksError):
                lock.enter_context(locked(hidden / "lock"))
        except OSError as error:
            raise write_failure(destination.name, error) from None
        workshop = Folder(hidden)
        workshop.name = destination.name
        draft = Draft(workshop, "draft")
        yield draft
        draft.seal()
        try:
            # The system refuses this if the version has come into being meanwhile.
            (hidden / draft.folder).rename(destination.root / version)
        except OSError as error:
            if (destination.root / version).exists():
                raise _taken(destination, version) from None
            raise write_failure(destination.name, error) from None
    finally:
        lock.close()
        shutil.rmtree(hidden, ignore_errors=True)


def _claim(version: str) -> str:
    """Lists the files that a publisher set out to write, which tells them from foreign ones."""
    return f"{UNFINISHED}-{version}"


def _leftovers(bucket: Location, version: str) -> set[str]:
    if bucket.exists(f"{version}/{SUMS}") or not bucket.exists(_claim(version)):
        return set()
    claimed = {f"{version}/{path}" for path in bucket.read(_claim(version)).decode().splitlines()}
    return claimed & bucket.list(version).keys()


def _tidy(bucket: Location, version: str) -> None:
    bucket.abort_uploads(version)
    for path in [*_leftovers(bucket, version), _claim(version)]:
        bucket.remove(path)


@contextmanager
def _in_place(bucket: Location, version: str, paths: Iterable[str]) -> Iterator[Draft]:
    """A bucket cannot rename a folder, so there the sums alone mark a release as complete."""
    refuse_if_taken(bucket, version)
    _tidy(bucket, version)
    bucket.write(_claim(version), "\n".join(paths).encode())
    try:
        draft = Draft(bucket, version)
        yield draft
        draft.seal()
    finally:
        with suppress(StoreError):
            _tidy(bucket, version)
