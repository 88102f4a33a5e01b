"""A figure drawn in a theme, and its files, whose bytes are the same each time."""

import base64
import html
import io
import os
from collections.abc import Callable
from typing import Any

import pandas as pd
import pyarrow as pa

from cgtatlas.base.errors import InputError
from cgtatlas.base.output_file import kind_of, output_path, writing
from cgtatlas.figures.drawing import FILE_KINDS, Drawing
from cgtatlas.figures.look.fitting import fitted
from cgtatlas.figures.look.size import CSS_PIXELS_PER_INCH, Size
from cgtatlas.figures.look.svg_fonts import with_fonts
from cgtatlas.figures.look.theme import THEMES, Theme
from cgtatlas.figures.style import DPI, styled
from cgtatlas.store.spreadsheet import write_csv
from cgtatlas.store.tables import exact_frame

_UNDATED: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "svg": {"Creator": None, "Date": None},
    "pdf": {"Creator": None, "Producer": None, "CreationDate": None},
}
_DESCRIPTION = {"png": "Description", "svg": "Description", "pdf": "Subject"}
_MAX_PIXELS = 100_000_000


class Picture:
    """A finished figure. It shows itself in a notebook."""

    def __init__(
        self,
        paint: Callable[[], Drawing],
        theme: Theme = THEMES["light"],
        size: Size | None = None,
        dpi: int | None = None,
    ) -> None:
        """Where the text does not fit the size, it is set smaller, and `remark` says so."""
        self._dpi = dpi or (CSS_PIXELS_PER_INCH if size and size.is_in_pixels else DPI)
        self._theme, drawing, self.remark = fitted(paint, theme, size)
        self._figure = drawing.figure
        self.caption, self.alt = str(drawing.caption), str(drawing.alt)
        self._rows = pa.table(
            {
                str(name): pa.array(v if isinstance(v, pd.Series) else list(v), from_pandas=True)
                for name, v in drawing.data.items()
            }
        )
        self.columns = {name: drawing.columns.get(name) for name in self._rows.column_names}
        self.width, self.height = (
            round(side * CSS_PIXELS_PER_INCH) for side in self._figure.get_size_inches()
        )

    @property
    def data(self) -> pd.DataFrame:
        return exact_frame(self._rows)

    def as_json(self) -> dict[str, Any]:
        """All that a page needs besides the files. The size is in CSS pixels."""
        columns = [{"name": name, "meaning": meaning} for name, meaning in self.columns.items()]
        words = {"caption": self.caption, "alt": self.alt, "columns": columns}
        return words | {"width": self.width, "height": self.height}

    def content(self, kind: str) -> bytes:
        """The file of that suffix: `svg`, `pdf`, `png`, `csv` or `txt`."""
        if kind == "csv":
            text = io.StringIO()
            write_csv([self._rows], text)
            return text.getvalue().encode()
        if kind == "txt":
            notes = "".join(f"{name}: {note or ''}\n" for name, note in self.columns.items())
            return f"{self.caption}\n\nAlt text: {self.alt}\n\nThe CSV's columns\n{notes}".encode()
        image = self._image(kind)
        return with_fonts(image.decode(), self._theme.font).encode() if kind == "svg" else image

    def save(self, file: str | os.PathLike[str]) -> None:
        path = output_path(file, FILE_KINDS)
        content = self.content(kind_of(path))
        with writing(path) as output:
            output.write(content)

    def _image(self, kind: str) -> bytes:
        options: dict[str, Any] = {"metadata": {**_UNDATED[kind], _DESCRIPTION[kind]: self.alt}}
        if kind == "png":
            options["pil_kwargs"] = {"compress_level": 3}
        if self._figure.get_size_inches().prod() * self._dpi**2 > _MAX_PIXELS:
            raise InputError(f"that size at {self._dpi:,} dpi passes {_MAX_PIXELS:,} pixels")
        file = io.BytesIO()
        with styled(self._theme):
            self._figure.savefig(file, format=kind, dpi=self._dpi, **options)
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<figure: {self.caption}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """PNG is for viewers and exports that show no HTML."""
        svg, png = (base64.b64encode(self.content(kind)).decode() for kind in ("svg", "png"))
        alt, caption = html.escape(self.alt), html.escape(self.caption)
        image = f'<img src="data:image/svg+xml;base64,{svg}" alt="{alt}" style="max-width: 100%">'
        page = f'<figure style="margin: 0">{image}<figcaption>{caption}</figcaption></figure>'
        return {"text/html": page, "image/png": png}
