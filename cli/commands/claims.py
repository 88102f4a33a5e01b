"""`cgtatlas claims`"""

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.output import print_json
from cgtatlas.cli.plugin_flag import takes_plugins


@click.command("claims")
@click.argument("words", nargs=-1)
@click.option(
    "--status",
    "statuses",
    multiple=True,
    metavar="STATUS",
    help="List only these: reproduced, differs, definition_unknown, not_computed, or (past the"
    " essay's range) holds or fails. May be repeated.",
)
@click.option("--long", "in_full", is_flag=True, help="Add each statement, definition and source.")
@store_option
@json_option
@takes_plugins
def command(
    words: tuple[str, ...], statuses: tuple[str, ...], in_full: bool, store: str, as_json: bool
) -> None:
    """Check the essays' claims against the stored tables.

    WORDS list only the claims that have them all in their id, subject, statement or values.
    Exits 1 when any claim that should reproduce does not, listed or not.
    """
    from cgtatlas.cli import reporting
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.figures.claims.ledger import as_table, broken_ids
    from cgtatlas.flows.outcome import raise_together
    from cgtatlas.flows.report import broken_claims, current_claims
    from cgtatlas.store.release import open_readable

    is_wanted = reporting.claim_filter(words, statuses)
    location = open_readable(store)
    claims = watched(lambda watcher: current_claims(location, watcher))
    listed = list(filter(is_wanted, claims))
    if as_json:
        print_json(as_table(listed))
    else:
        reporting.print_claims(listed, in_full=in_full)
    raise_together(broken_claims(broken_ids(claims)))
