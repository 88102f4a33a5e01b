"""A mistake in a plugin's code, as one message with its file and line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cgtatlas.base.blame import blame, package_of
from cgtatlas.base.errors import AtlasError, FatalError, InputError, StoreError
from cgtatlas.flows.study import NotComputedYetError, Study
from cgtatlas.rulesets.ruleset import Ruleset, own_names


class PluginError(AtlasError):
    """It fails the plugin's own studies, and no other."""


@contextmanager
def blaming(
    study: Study, function: Callable[..., Any], *expected: type[Exception]
) -> Iterator[None]:
    """For a block that calls this function of a study, and uses what it returns."""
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
        if not study.is_plugin:
            raise
        raise PluginError(f"{study.name}: {blame(error, [study.package], function)}") from None


@contextmanager
def blaming_ruleset(ruleset: Ruleset) -> Iterator[None]:
    """For a block that plays by it."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        if ruleset.name in own_names():
            raise
        package = package_of(getattr(ruleset.moves, "__module__", ""))
        raise PluginError(f"{ruleset.name}: {blame(error, [package], ruleset.moves)}") from None
