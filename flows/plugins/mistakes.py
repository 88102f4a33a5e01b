"""A mistake in a plugin's code, as one message with its file and line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cgtatlas.base.blame import blame
from cgtatlas.base.errors import AtlasError, FatalError, StoreError
from cgtatlas.flows.study import NotComputedYetError, Study
from cgtatlas.rulesets.ruleset import Ruleset


class PluginError(AtlasError):
    """It fails the plugin's own studies, and no other."""


@contextmanager
def blaming(
    owner: Study | Ruleset, function: Callable[..., Any], *expected: type[Exception]
) -> Iterator[None]:
    """For a block that calls this function of a study or a ruleset, and uses what it returns."""
    passing: tuple[type[Exception], ...] = (
        FatalError,
        StoreError,
        NotComputedYetError,
        PluginError,
        *expected,
    )
    try:
        yield
    except passing:
        raise
    except (Exception, SystemExit) as error:
        if not owner.is_plugin:
            raise
        raise PluginError(f"{owner.name}: {blame(error, [owner.package], function)}") from None
