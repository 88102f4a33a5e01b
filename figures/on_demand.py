"""One figure, drawn from a store's tables in the theme, size and range that a user asks for."""

import os
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import flag_of, quoted, tidy, unknown_name, whole_number
from cgtatlas.figures.jobs import Job, figure_jobs
from cgtatlas.figures.look.size import read_size
from cgtatlas.figures.look.theme import read_theme
from cgtatlas.figures.plotting import load_matplotlib
from cgtatlas.figures.plugin_pages import subjects_of
from cgtatlas.figures.products import ProductFolder
from cgtatlas.figures.ranges import LIMITS
from cgtatlas.figures.subject import declared_subjects
from cgtatlas.figures.tables import Tables, TooShallowError
from cgtatlas.store.location import Location

if TYPE_CHECKING:
    from cgtatlas.figures.picture import Picture

_LEAST_DPI, _MOST_DPI = 30, 2400


def draw_from(
    location: Location,
    name: str,
    theme: str | os.PathLike[str],
    size: object,
    dpi: object,
    limits: Mapping[str, object],
) -> "Picture":
    job = _job_named(name, location)
    sized = None if size is None else read_size(size)
    dots = None if dpi is None else whole_number(str(dpi), "dpi")
    if dots is not None and not _LEAST_DPI <= dots <= _MOST_DPI:
        raise InputError(f"dpi must be from {_LEAST_DPI} to {_MOST_DPI:,}, not {quoted(dots)}")
    tables = Tables(location, _checked(limits))
    load_matplotlib()
    from cgtatlas.figures.perform_figures import explained
    from cgtatlas.figures.picture import Picture

    draw = job.load()
    try:
        picture = Picture(partial(explained, draw, tables), read_theme(theme), sized, dots)
    except TooShallowError as error:
        raise InputError(f"cannot draw {job.name}: it {error}") from None
    for limit in tables.limits.keys() - tables.ranges:
        others = " or ".join(sorted(map(flag_of, tables.ranges)))
        advice = f"it takes {others}" if others else "its range is fixed"
        raise InputError(f"{flag_of(limit)} does not apply to {job.name}; {advice}")
    return picture


def _checked(limits: Mapping[str, object]) -> dict[str, int]:
    for name in limits.keys() - LIMITS:
        raise unknown_name("option", name, LIMITS)
    given = ((name, value) for name, value in limits.items() if value is not None)
    return {name: whole_number(str(value), flag_of(name)) for name, value in given}


def _job_named(name: str, location: Location) -> Job:
    jobs = {job.name: job for job in figure_jobs(declared_subjects().values())}
    typed = tidy(str(name)).lower()
    if job := jobs.get(typed) or jobs.get(typed.replace("_", "-")):
        return job
    kept = subjects_of(ProductFolder(location, "figures")).values()
    if any(job.name == typed for job in figure_jobs(kept)):
        raise InputError(f"the figure {typed} is a plugin's; name that with --plugin")
    raise unknown_name("figure", str(name), jobs)
