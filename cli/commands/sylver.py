"""`cgtatlas sylver`: one position of Sylver Coinage."""

import click

from cgtatlas.cli.arguments import POSITION_SETTINGS, figure_option, json_option, position_argument


@click.command("sylver", context_settings=POSITION_SETTINGS)
@position_argument("position", required=False)
@click.option("--all-moves", is_flag=True, help="Find every winning move.")
@click.option("--gaps", is_flag=True, help="Read the numbers as the gaps of the position.")
@click.option(
    "--seconds",
    type=float,
    help="The time budget.  [default: 120; 10 for a single number, or if a theorem gives N]",
)
@click.option(
    "--memory-mb", type=int, default=1500, show_default=True, help="The search's memory budget."
)
@click.option("--threads", type=int, default=1, show_default=True, help="Cores for the search.")
@click.option(
    "--proof",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write a proof of the outcome as JSON, to standard output or to a file.",
)
@click.option("--check-proof", metavar="FILE", help="Check a proof, without the solver.")
@figure_option
@json_option
def command(
    position: tuple[str, ...],
    all_moves: bool,
    gaps: bool,
    seconds: float | None,
    memory_mb: int,
    threads: int,
    proof: str | None,
    check_proof: str | None,
    figure: str | None,
    as_json: bool,
) -> None:
    """Solve a position of Sylver Coinage, such as 5 7 or "{6, 9, 20}"."""
    from cgtatlas.cli import sylver_query as query

    if check_proof is not None:
        if position or proof or figure:
            raise click.UsageError("--check-proof takes a file, and no position, proof or figure")
        query.check_file(check_proof, as_json)
        return
    if proof and proof != "-" and not any(c.isalpha() or c in "./" for c in proof):
        # In `--proof 5 7`, the 5 is no file.
        position, proof = (proof, *position), "-"
    request = query.Request(" ".join(position), gaps, seconds, memory_mb, threads)
    query.answer(request, all_moves=all_moves, proof=proof, figure=figure, as_json=as_json)
