"""A finished figure, and its bytes, which are the same each time."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_UNDATED: dict[str, dict[str, Any]] = {
    "png": {"Software": None},
    "svg": {"Creator": None, "Date": None},
    "pdf": {"Creator": None, "Producer": None, "CreationDate": None},
}
_ENCODING: dict[str, dict[str, Any]] = {"png": {"pil_kwargs": {"compress_level": 3}}}
_DESCRIPTION = {"png": "Description", "svg": "Description", "pdf": "Subject"}


@dataclass(frozen=True)
class Drawing:
    """A matplotlib figure, with its words and its data."""

    figure: Figure
    caption: str
    """What the data show."""
    alt: str
    """What the picture looks like, for a reader who cannot see it."""
    data: pd.DataFrame | Mapping[str, Iterable[Any]]
    """What was plotted, by column."""

    def image(self, kind: str) -> bytes:
        """As `png`, `svg` or `pdf`. Call it within `styled()`."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        if engine := self.figure.get_layout_engine():
            # Left in place, the engine would lay the figure out again for every format.
            FigureCanvasAgg(self.figure)
            engine.execute(self.figure)
            self.figure.set_layout_engine(None)
        file = io.BytesIO()
        metadata = {**_UNDATED[kind], _DESCRIPTION[kind]: self.alt}
        self.figure.savefig(file, format=kind, metadata=metadata, **_ENCODING.get(kind, {}))
        return file.getvalue()

    def csv(self) -> bytes:
        import pandas as pd
        import pyarrow as pa

        from cgtatlas.store.spreadsheet import write_csv

        columns = {
            str(name): pa.array(v if isinstance(v, pd.Series) else list(v), from_pandas=True)
            for name, v in self.data.items()
        }
        file = io.StringIO()
        write_csv([pa.table(columns)], file)
        return file.getvalue().encode()


def canvas(height: float = 4.0) -> tuple[Figure, Axes]:
    """A figure with one pair of axes, in the site's style. It loads matplotlib when called."""
    from cgtatlas.figures import style

    return style.canvas(height)
