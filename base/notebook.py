"""Showing an object in a notebook."""

import html
import pkgutil

from cgtatlas.base.errors import InputError

_MOST_TEXT = 2000


class Pictured:
    """A game, a position or a sequence that Jupyter shows as its text and its figure."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str] | None:
        # Named as text, so that the games neither import the figures nor are hashed with them.
        picture_of = pkgutil.resolve_name("cgtatlas.figures.draw:picture_of")
        try:
            bundle: dict[str, str] = picture_of(self)._repr_mimebundle_()
        except InputError:
            # Jupyter then shows the text of what is too large to draw.
            return None
        # The figure may shorten a long value, which is what the cell was run for.
        text = repr(self)
        text = text if len(text) <= _MOST_TEXT else text[:_MOST_TEXT] + "…"
        heading = f'<pre style="white-space: pre-wrap">{html.escape(text)}</pre>'
        return bundle | {"text/html": heading + bundle["text/html"]}
