"""`cgtatlas facts`"""

import json
from pathlib import Path

import click

from cgtatlas.cli.arguments import output_option, store_option
from cgtatlas.cli.output import note, results
from cgtatlas.cli.plugin_flag import takes_plugins


@click.command("facts", short_help="Print every computed number of the ledger, by name.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "latex"], case_sensitive=False),
    help="[default: latex for a .tex file, and otherwise json]",
)
@output_option
@store_option
@takes_plugins
def command(form: str | None, output: str | None, store: str) -> None:
    """Print every computed value of the claims ledger under a lasting name.

    Exits 1 when a claim that should reproduce does not, since its values are then in doubt.
    """
    from cgtatlas.base.output_file import kind_of
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.figures.claims.facts import as_latex, facts_of
    from cgtatlas.figures.claims.ledger import broken_ids
    from cgtatlas.figures.words import counted
    from cgtatlas.flows.outcome import raise_together
    from cgtatlas.flows.report import broken_claims, current_claims
    from cgtatlas.store.release import open_readable

    location = open_readable(store)
    claims = watched(lambda watcher: current_claims(location, watcher))
    facts = facts_of(claims)
    is_latex = form == "latex" if form else kind_of(Path(output or "")) == "tex"
    with results(output) as file:
        file.write((as_latex(facts) if is_latex else json.dumps(facts, indent=2) + "\n").encode())
    if missing := sum(claim["status"] == "not_computed" for claim in claims):
        lacking = counted(missing, "claim")
        note(
            f"The facts of {lacking} are missing. `cgtatlas claims --status not_computed` says why."
        )
    raise_together(broken_claims(broken_ids(claims)))
