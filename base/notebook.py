"""Showing an object in a notebook."""

import pkgutil

from cgtatlas.base.errors import InputError


class Pictured:
    """A game, a position or a sequence that Jupyter shows as its figure, with a caption."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str] | None:
        # Named as text, so that the games neither import the figures nor are hashed with them.
        picture_of = pkgutil.resolve_name("cgtatlas.figures.draw:picture_of")
        try:
            bundle: dict[str, str] = picture_of(self)._repr_mimebundle_()
        except InputError:
            # Jupyter then shows the text of what is too large to draw.
            return None
        return bundle
