"""Where this host keeps what can always be made again."""

import os
import tempfile
from functools import cache
from pathlib import Path


@cache
def cache_folder() -> Path:
    """`CGTATLAS_CACHE`, else the user's cache, else a temporary folder."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    folder = Path(os.environ.get("CGTATLAS_CACHE") or Path(home, "cgtatlas"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # Compiled code is loaded from here, so the folder must be ours alone.
        return Path(tempfile.mkdtemp(prefix="cgtatlas-"))
    return folder.absolute()
