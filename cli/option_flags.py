"""Any option of any study as a flag. Which there are is known only once plugins are loaded."""

from collections.abc import Sequence
from difflib import get_close_matches

import click

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import flag_of, quoted

OPTION_SETTINGS = {"ignore_unknown_options": True}


def studies_and_flags(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """From the words that click has left. A flag is given by name, as in `rows_genus`."""
    studies, flags, rest = [], {}, iter(words)
    for word in rest:
        if not word.startswith("-"):
            studies.append(word)
            continue
        flag, equals, value = word.partition("=")
        _check_known(flag)
        given = value if equals else next(rest, None)
        if given is None:
            raise InputError(f"{flag} needs a value")
        flags[flag[2:].replace("-", "_")] = given
    return studies, flags


def _check_known(flag: str) -> None:
    from cgtatlas.flows.planning.registry import load_study, plugin_failures, study_names

    options = [option for name in study_names() for option in load_study(name).options]
    known = {name for option in options for name in (option.flag, flag_of(option.name)) if name}
    if flag.replace("_", "-") in known:
        return
    own = [
        name for parameter in click.get_current_context().command.params for name in parameter.opts
    ]
    nearest = get_close_matches(flag, [*own, *known], n=1)
    # It may be of a plugin that failed. But a misspelt `--dry-run` must never start a run.
    if not plugin_failures() or set(nearest) & set(own):
        advice = f"; did you mean {nearest[0]}?" if nearest else ""
        raise InputError(f"there is no option {quoted(flag)}{advice}")


def assigned(assignments: Sequence[str]) -> dict[str, str]:
    """The values of `--set`, by `study.option`."""
    values = {}
    for assignment in assignments:
        target, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes study.option=value, not {quoted(assignment)}")
        values[target.strip()] = value.strip()
    return values
