"""The flags `--b-file`, `--from` and `--to` of `cgtatlas octal`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cgtatlas.base.errors import InputError
from cgtatlas.base.output_file import output_path
from cgtatlas.base.units import size_text
from cgtatlas.base.user_input import quoted, whole_number
from cgtatlas.cli.output import results
from cgtatlas.cli.query_progress import counting
from cgtatlas.octal.limits import MAX_HEAPS

if TYPE_CHECKING:
    from cgtatlas.octal.game import OctalGame

MAX_BYTES = 10**11


@dataclass(frozen=True)
class BFile:
    path: str | None
    """None for standard output."""
    first: int
    last: int | None
    """None for the last heap that is computed."""

    @classmethod
    def of(
        cls, name: str | None, first: str | None, last: str | None, *, as_json: bool
    ) -> BFile | None:
        """All that can be refused before a search is refused here."""
        if name is None:
            if (first, last) != (None, None):
                raise InputError("--from and --to give the range of a b-file, so add --b-file FILE")
            return None
        if name == "-" and as_json:
            raise InputError("--json and --b-file - cannot both have the standard output")
        listing = cls(
            None if name == "-" else str(output_path(name)),
            0 if first is None else whole_number(first, "--from"),
            None if last is None else whole_number(last, "--to"),
        )
        if listing.last is not None:
            listing._heaps(listing.last, f"--to {quoted(listing.last)}")
        return listing

    @property
    def heaps_to_compute(self) -> int:
        """Past the most that can be computed, only a proved period will do."""
        return self.last + 1 if self.last is not None and self.last < MAX_HEAPS else 0

    def write(self, game: OctalGame) -> None:
        from cgtatlas.octal.b_file import write_b_file

        last = game.heaps - 1 if self.last is None else self.last
        heaps = self._heaps(last, f"the last computed heap, {last:,}; give --to")
        game.grundy(last)  # Refuses a heap whose value is unknown.
        with results(self.path) as file:
            write_b_file(game, heaps, file, counting(f"wrote {{:,}} of {len(heaps):,} lines"))

    def _heaps(self, last: int, what: str) -> range:
        if last < self.first:
            raise InputError(f"--from {quoted(self.first)} is past {what}")
        if (last + 1 - self.first) * len(f"{last} 0\n") > MAX_BYTES:
            most = size_text(MAX_BYTES)
            raise InputError(f"a b-file may take {most}; give a shorter range with --from and --to")
        return range(self.first, last + 1)
