"""What an essay takes from a store: `cgtatlas.figure` and `cgtatlas.facts`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cgtatlas.base.output_file import output_path
from cgtatlas.figures.claims.facts import Facts, facts_of
from cgtatlas.figures.drawing import FILE_KINDS
from cgtatlas.figures.on_demand import draw_from
from cgtatlas.flows.outcome import raise_together
from cgtatlas.flows.planning.registry import plugin_failures
from cgtatlas.flows.plugins.loading import plugin_names, with_plugins
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.report import current_claims
from cgtatlas.store.location import Location
from cgtatlas.store.release import open_readable

if TYPE_CHECKING:
    from cgtatlas.figures.picture import Picture

Place = str | os.PathLike[str]


@contextmanager
def _opened(store: Place, plugins: object) -> Iterator[Location]:
    with with_plugins(plugin_names(plugins)):
        raise_together(plugin_failures())
        yield open_readable(store)


def figure(
    name: str,
    output: Place | None = None,
    *,
    store: Place = "atlas",
    theme: Place = "light",
    size: str | tuple[float, float] | None = None,
    dpi: int | None = None,
    plugins: Place | Iterable[Place] = (),
    **limits: int | None,
) -> Picture:
    """Draw a figure from the tables of a store or a release, as `cgtatlas figure` does.

    Any other keyword limits its range, as in `figure("census-lost-share", max_genus=16)`.
    """
    path = None if output is None else output_path(output, FILE_KINDS)
    with _opened(store, plugins) as location:
        picture = draw_from(location, name, theme, size, dpi, limits)
    if path:
        picture.save(path)
    return picture


def facts(store: Place = "atlas", *, plugins: Place | Iterable[Place] = ()) -> Facts:
    """Every computed value of the claims ledger by its name, as `cgtatlas facts` gives it."""
    with _opened(store, plugins) as location:
        return facts_of(current_claims(location, Watcher()))
