import click

from cgtatlas.cli.arguments import json_option
from cgtatlas.cli.output import print_columns, print_json
from cgtatlas.cli.plugin_flag import takes_plugins


@click.command("studies", short_help="List the studies, with their options and tables.")
@click.argument("names", nargs=-1, metavar="[STUDY]...")
@json_option
@takes_plugins
def command(names: tuple[str, ...], as_json: bool) -> None:
    """List the studies. With studies named, show their options and tables."""
    from cgtatlas.flows.planning.config import PROFILES
    from cgtatlas.flows.planning.goal import profile_params
    from cgtatlas.flows.planning.registry import load_study, study_names

    studies = [load_study(name) for name in names or study_names()]
    if as_json:
        described = {
            study.name: {
                "summary": study.summary,
                "options": {option.name: option.help for option in study.options},
                "profiles": {profile: profile_params(study, profile) for profile in PROFILES},
                "tables": [table.name for table in study.tables],
            }
            for study in studies
        }
        print_json(described)
    elif not names:
        print_columns((study.name, study.summary) for study in studies)
    else:
        for study in studies:
            click.echo(f"{study.name}: {study.summary}\n\nOptions")
            print_columns(("", o.name, o.shown(o.default), o.help) for o in study.options)
            click.echo("\nTables")
            print_columns(("", table.name, table.description) for table in study.tables)
