"""`cgtatlas site`"""

import click

from cgtatlas.cli.arguments import json_option, store_option
from cgtatlas.cli.output import note, print_json
from cgtatlas.cli.plugin_flag import takes_plugins


@click.command("site")
@store_option
@json_option
@takes_plugins
def command(store: str, as_json: bool) -> None:
    """Draw the figures and build the site from the stored tables.

    Prints where the front page is. It opens from the file, with no server or network.
    """
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.cli.reporting import summary_line
    from cgtatlas.flows.report import current_report
    from cgtatlas.store.root import open_store

    location = open_store(store)
    summary = watched(lambda watcher: current_report(location, watcher))
    front_page = location.describe("site/index.html")
    if as_json:
        print_json({"index": front_page, **vars(summary)})
    else:
        note(summary_line(summary))
        click.echo(front_page)
