"""`--plugin`, for every command that needs to know a study or a ruleset."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from cgtatlas.cli.output import note

plugin_option = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="FILE|MODULE",
    help="Load the studies and rulesets that this declares. May be repeated.",
)


def takes_plugins(command: Callable[..., None]) -> Callable[..., None]:
    """The command goes on without a plugin that has a mistake, and then exits 1."""

    @plugin_option
    @wraps(command)
    def with_them(plugins: tuple[str, ...], **arguments: Any) -> None:
        from cgtatlas.flows.planning.registry import plugin_failures
        from cgtatlas.flows.plugins.loading import with_plugins

        with with_plugins(plugins):
            for failure in plugin_failures():
                note(f"cgtatlas: {failure}")
            command(**arguments)
            if plugin_failures():
                click.get_current_context().exit(1)

    return with_them
