"""What `cgtatlas sylver` prints and writes."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import click

from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.base.output_file import output_path
from cgtatlas.cli.output import note, print_json, results
from cgtatlas.figures.draw import draw
from cgtatlas.sylver.notation import read_position
from cgtatlas.sylver.number_line import number_line
from cgtatlas.sylver.position import Position, spaced
from cgtatlas.sylver.proof.prove import SECTIONS, proof_of
from cgtatlas.sylver.solver.budget import SECONDS, Budget
from cgtatlas.sylver.solver.checker import ProofError, check_proof
from cgtatlas.sylver.solver.solution import RuledOut, Solution
from cgtatlas.sylver.solver.solve import solve_sylver

_MOST_GAPS_PRINTED = 150
_MEANING = {"P": "P: the player to move loses", "N": "N: the player to move wins"}


class Request(NamedTuple):
    text: str
    gaps: bool
    seconds: float | None
    memory_mb: int
    threads: int


def answer(
    request: Request, *, all_moves: bool, proof: str | None, figure: str | None, as_json: bool
) -> None:
    position = read_position(request.text, as_gaps=request.gaps)
    # Refuse what is wrong before anything is printed or searched.
    seconds = SECONDS if request.seconds is None else request.seconds
    proof_budget = Budget(request.memory_mb, seconds, threads=request.threads).within_job()
    if proof:
        output_path(proof)
    is_text = not as_json and proof != "-"
    if is_text:
        _print(_invariants(position))
    with _progress() as progress:
        solution = solve_sylver(
            position,
            all_moves=all_moves,
            seconds=request.seconds,
            memory_mb=request.memory_mb,
            threads=request.threads,
            progress=progress,
        )
    if is_text:
        _print(_findings(solution, all_moves))
        if not position.is_over:
            width = shutil.get_terminal_size().columns
            click.echo("\n" + number_line(position, solution.winning_moves, width))
    elif proof != "-":
        print_json(solution.as_json())
    if figure:
        draw(solution, figure)
    if proof:
        with _progress() as proof_budget.pause:
            document = proof_of(solution, proof_budget)
        _write_proof(document, proof)


def check_file(file: str, as_json: bool) -> None:
    try:
        proof = json.loads(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not JSON: {error}") from None
    try:
        outcome = check_proof(proof)
    except ProofError as error:
        raise AtlasError(f"the proof is rejected: {error}") from None
    named, lost = proof["generators"], len(proof["lost"])
    if as_json:
        print_json({"generators": named, "outcome": outcome, "lost_positions": lost})
    else:
        click.echo(
            f"valid: {Position(tuple(named))} is {outcome}; lost positions checked: {lost:,}"
        )


def _write_proof(proof: dict[str, Any], file: str) -> None:
    """One entry a line."""
    heading = json.dumps({name: value for name, value in proof.items() if name not in SECTIONS})
    with results(None if file == "-" else str(output_path(file))) as output:
        output.write(heading[:-1].encode())
        for name in filter(proof.__contains__, SECTIONS):
            entries = ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in proof[name])
            output.write(f', "{name}": [\n{entries}\n]'.encode())
        output.write(b"}\n")
    if file != "-":
        note(f"wrote {file}")


def _print(fields: list[tuple[str, object]]) -> None:
    # The invariants are printed before the search, so the width cannot come from the labels.
    for label, value in fields:
        click.echo(f"{label:<18}{value}")


def _invariants(position: Position) -> list[tuple[str, object]]:
    fields: list[tuple[str, object]] = [("generators", position), ("gcd", position.gcd)]
    if position.genus is None:
        fields.append(("gaps", "infinitely many"))
    elif not position.is_over:
        shown = _MOST_GAPS_PRINTED if position.genus <= _MOST_GAPS_PRINTED else 20
        gaps = spaced(list(islice(position.gaps(), shown)))
        fields += [
            ("genus", position.genus),
            ("gaps", gaps if position.genus <= shown else f"{gaps} … {position.frobenius}"),
            ("Frobenius number", position.frobenius),
            ("symmetry", position.symmetry),
        ]
    return fields if position.height is None else [*fields, ("height", position.height)]


def _findings(solution: Solution, all_moves: bool) -> list[tuple[str, object]]:
    if solution.position.is_over:
        return [("outcome", solution.reason)]
    fields: list[tuple[str, object]] = [("outcome", _MEANING.get(solution.outcome, "unknown"))]
    if solution.outcome == "N":
        moves = ", ".join(map(str, solution.winning_moves)) or "none named"
        if all_moves and solution.winning_moves and not solution.has_all_moves:
            moves += " (there may be more)"
        is_plural = all_moves or len(solution.winning_moves) > 1
        fields.append(("winning moves" if is_plural else "winning move", moves))
    flag = {"time": " (see --seconds)", "memory": " (see --memory-mb)"}.get(
        solution.limit or "", ""
    )
    if solution.outcome != "unknown":
        fields.append(("method", solution.method))
    fields.append(("reason", solution.reason + flag))
    return fields + (_ruled_out(solution.ruled_out, solution.gcd) if solution.ruled_out else [])


def _ruled_out(found: RuledOut, gcd: int) -> list[tuple[str, object]]:
    kind = "move" if gcd == 1 else f"move prime to {gcd}" if gcd & (gcd - 1) else "odd move"
    extent = "" if found.coprime_up_to is None else f" up to {found.coprime_up_to:,}"
    others = f", and {spaced(found.others)}" if found.others else ""
    fields: list[tuple[str, object]] = [("ruled out", f"every {kind}{extent}{others}")]
    if found.open:
        fields.append(("not ruled out", spaced(found.open) + " …" * (not found.is_whole)))
    return fields


@contextmanager
def _progress() -> Iterator[Callable[[Budget], None]]:
    """One line that is rewritten on a terminal, and a line now and then elsewhere."""
    is_terminal = sys.stderr.isatty()
    interval = 1 if is_terminal else 15
    started = shown = time.monotonic()

    def show(budget: Budget) -> None:
        nonlocal shown
        if (now := time.monotonic()) - shown >= (interval if shown > started else 1):
            shown = now
            line = (
                f"searching: {budget.states:,} positions in {now - started:.0f} s,"
                f" of at most {budget.seconds:,g} s"
            )
            click.echo(f"\r{line}" if is_terminal else line, err=True, nl=not is_terminal)

    try:
        yield show
    finally:
        if is_terminal and shown > started:
            click.echo("\r\x1b[K", err=True, nl=False)
