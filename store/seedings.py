"""The mark that a `seed` leaves in a store until it has finished."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cgtatlas.base.digest import digest_of
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import KEY_DIGITS, read_record, well_formed, write_record

SEEDINGS = "seedings"
PARENTS = "parents"
"""Where a finished one leaves the credit for each release that it took from."""
_MARK = re.compile(rf"{SEEDINGS}/[0-9a-f]{{{KEY_DIGITS}}}\.json")


def seed_command(source: str, store: Location, skipped: Sequence[str]) -> str:
    skips = (word for study in skipped for word in ("--skip", study))
    return shlex.join(["cgtatlas", "seed", source, "--store", store.url, *skips])


@dataclass(frozen=True)
class Seeding:
    source: str
    identity: str
    """Of the source. A release keeps it when it is fetched again to another place."""
    skipped: Sequence[str]
    studies: Sequence[str]

    @property
    def path(self) -> str:
        return f"{SEEDINGS}/{digest_of(self.identity)[:KEY_DIGITS]}.json"

    def write(self, store: Location) -> None:
        write_record(store, self.path, vars(self))

    def advice(self, store: Location) -> str:
        command = seed_command(self.source, store, self.skipped)
        return f"a seed was interrupted; `{command}` finishes it, or with --abandon gives it up"


def unfinished_seedings(store: Location) -> list[Seeding]:
    seedings = []
    for path in sorted(filter(_MARK.fullmatch, store.list(SEEDINGS))):
        # A mark only gives advice, so a damaged one must not hold the store up.
        with suppress(MissingFileError, DamagedFileError), well_formed(store, path):
            seeding = Seeding(**read_record(store, path))
            if all(study.isidentifier() for study in seeding.studies):
                seedings.append(seeding)
    return seedings


def seeded_studies(store: Location) -> dict[str, str]:
    """The advice for each study that an interrupted `seed` was to add to."""
    return {study: s.advice(store) for s in unfinished_seedings(store) for study in s.studies}
