"""A file that the user names for a command to write."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cgtatlas.base.atomic import replacing
from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted


def output_path(file: str | os.PathLike[str], kinds: Sequence[str] = ()) -> Path:
    """Refuses a name that cannot be written to, or that has none of these suffixes."""
    path, name = Path(os.path.expanduser(file)), quoted(os.fspath(file))  # noqa: PTH111
    if kinds and kind_of(path) not in kinds:
        suffixes = ", ".join(f".{kind}" for kind in kinds[:-1]) + f" or .{kinds[-1]}"
        raise InputError(f"cannot write {name}: the name must end in {suffixes}")
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise InputError(f"cannot write {name}: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"cannot write {name}: its folder does not exist")
    return path


def kind_of(path: Path) -> str:
    return path.suffix[1:].lower()


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """An earlier file of that name stays as it is, unless the block ends well."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced.
            with path.open("wb") as file:
                yield file
        else:
            with replacing(path.resolve(), is_durable=False) as new, new.open("wb") as file:
                if path.exists():
                    shutil.copymode(path, new)
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {quoted(path)}: {error.strerror}") from None
