"""Run the benchmarks, one after another, on an otherwise idle machine."""

import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.harness import Bench

NAMES = sorted(
    module.name
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if module.name not in ("__main__", "cluster", "harness")
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--long", is_flag=True, help="Include the runs that take minutes.")
@click.option(
    "--baselines",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with the C programs to compare with.",
)
@click.option(
    "--earlier",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The command cgtatlas of another release, to compare with.",
)
def main(names: tuple[str, ...], long: bool, baselines: Path | None, earlier: Path | None) -> None:
    """Print each measurement beside its target, and exit 1 if one is missed."""
    missed = []
    for name in names or NAMES:
        print(name, flush=True)
        with tempfile.TemporaryDirectory(prefix="cgtatlas-bench-") as scratch:
            bench = Bench(Path(scratch), long, baselines, earlier)
            importlib.import_module(f"benchmarks.{name}").run(bench)
            missed += bench.missed
    if missed:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
