import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from cgtatlas.cli.arguments import json_option
from cgtatlas.cli.cluster_flags import CLUSTER_FLAGS, cluster_options
from cgtatlas.cli.option_flags import OPTION_SETTINGS, assigned, studies_and_flags
from cgtatlas.cli.output import print_json
from cgtatlas.cli.plugin_flag import plugin_option


@click.command(
    "run",
    context_settings=OPTION_SETTINGS,
    short_help="Compute the studies, then figures, claims and the site.",
)
@click.argument("words", nargs=-1, metavar="[STUDY]...")
@click.option(
    "--store",
    envvar="CGTATLAS_STORE",
    metavar="PATH|s3://…",
    help="Where the results are kept.  [default: ./atlas]",
)
@click.option("--profile", metavar="essays|deep", help="How far to go.  [default: essays]")
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE.toml", help="Settings.")
@click.option("--max-genus", metavar="N", help="The last genus of the Sylver Coinage census.")
@click.option("--codes", metavar="LIST|FILE", help="Octal codes, two-digit or three-digit.")
@click.option("--heaps", metavar="N", help="How many heaps of each octal game.")
@click.option("--kept-heaps", metavar="N", help="How many values of each octal game to keep.")
@click.option("--sample", metavar="N", help="The size of the sample of day 3.")
@click.option("--seed", metavar="N", help="The seed of all sampling.")
@click.option("--positions", metavar="FILE", help="Sylver Coinage positions to solve.")
@click.option(
    "--set", "assignments", multiple=True, metavar="STUDY.OPTION=VALUE", help="Any option."
)
@plugin_option
@cluster_options
@click.option("--dashboard", is_flag=True, help="Open Dask's dashboard while the run lasts.")
@click.option("--dry-run", is_flag=True, help="Say what would be computed, and why.")
@click.option("--exact", is_flag=True, help="Cut what this run names back to that, and say so.")
@click.option("--force", is_flag=True, help="Run even what is estimated not to fit.")
@json_option
def command(
    words: tuple[str, ...],
    plugins: tuple[str, ...],
    dashboard: bool,
    store: str | None,
    profile: str | None,
    config: Path | None,
    assignments: tuple[str, ...],
    dry_run: bool,
    exact: bool,
    force: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Compute what the store lacks: all studies and then figures, claims and the site.

    With studies named, compute only their tables. `cgtatlas studies` lists them. A study whose
    options are not given is taken as far as earlier runs asked. Any option of a study is a
    flag too, such as --rows-genus 22.
    """
    start = time.monotonic()
    from cgtatlas.cli.interrupts import watched
    from cgtatlas.cli.run_summary import print_forecast, print_outcome
    from cgtatlas.flows.cluster.client import Cluster
    from cgtatlas.flows.pipeline import make_job, run_job
    from cgtatlas.flows.plugins.loading import with_plugins
    from cgtatlas.flows.prefect.connection import prefect_orchestrator
    from cgtatlas.flows.run_report import forecast_of, report_of

    cluster = Cluster(**{name: flags.pop(name) for name in CLUSTER_FLAGS}, has_dashboard=dashboard)
    with with_plugins(plugins, config) as settings:
        studies, other_flags = studies_and_flags(words)
        job = make_job(
            settings,
            studies,
            store=store,
            profile=profile,
            flags=flags | other_flags,
            assignments=assigned(assignments),
            cluster=cluster,
            is_exact=exact,
            is_forced=force,
        )
        if dry_run:
            with redirect_stdout(sys.stderr):
                report = forecast_of(job)
        else:
            result = watched(lambda watcher: run_job(job, watcher, prefect_orchestrator))
            report = report_of(job, result, time.monotonic() - start)
    if as_json:
        print_json(report.as_json())
    elif dry_run:
        print_forecast(report)
    else:
        print_outcome(report, job.location)
    report.raise_failures()
