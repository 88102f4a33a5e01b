"""The `cgtatlas` command. Each module in `commands` is one subcommand."""

import atexit
import gc
import importlib
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.base.resources import collect_garbage_rarely, process_memory, reserve_little
from cgtatlas.cli import commands
from cgtatlas.cli.output import note
from cgtatlas.kernels.compile_watch import CompileWatcher, compile_watcher


class _ReaderGoneError(Exception):
    """A broken pipe. click would turn that into status 1, which means a failed check."""


@contextmanager
def _past_click() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise _ReaderGoneError from None


class _LazyGroup(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _past_click():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _past_click():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            from cgtatlas.base.user_input import unknown_name

            raise unknown_name("command", cmd_name, self.list_commands(ctx))
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"max_content_width": 100})
@click.version_option(package_name="cgtatlas")
def cgtatlas() -> None:
    """Exact tables, figures and answers in combinatorial game theory."""


class _CompileNotice(CompileWatcher):
    is_given = False

    def before_compiling(self, lock: object) -> None:
        if not self.is_given:
            note("Compiling kernels, which are kept for next time.")
        self.is_given = True


def _fail(message: object, status: int) -> NoReturn:
    click.echo(f"cgtatlas: {message}", err=True)
    sys.exit(status)


def _is_out_of_memory(error: BaseException | None) -> bool:
    """Under a low ulimit, loading a library fails before Python can raise a `MemoryError`."""
    return error is not None and (
        isinstance(error, MemoryError)
        or "failed to map segment" in str(error)
        or _is_out_of_memory(error.__context__)
    )


def main() -> None:
    collect_garbage_rarely()
    # At exit the collector would walk all of Prefect and Dask, for half a second.
    atexit.register(gc.freeze)
    reserve_little()
    for stream in (sys.stdout, sys.stderr):
        # A terminal that lacks a mathematical sign should not end the command.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    if sys.stderr.isatty():
        compile_watcher.set(_CompileNotice())
    try:
        status = cgtatlas.main(prog_name="cgtatlas", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        sys.exit(2)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except InputError as error:
        _fail(error, 2)
    except AtlasError as error:
        _fail(error, 1)
    except (click.Abort, KeyboardInterrupt):
        _fail("interrupted", 130)
    except (BrokenPipeError, _ReaderGoneError):
        # The reader has gone, as `head` does. Keep Python from flushing to it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except Exception as error:
        if _is_out_of_memory(error):
            _fail(f"ran out of memory: {process_memory()}", 1)
        if isinstance(error, OSError):
            _fail(error, 1)
        raise
    sys.exit(status if isinstance(status, int) else 0)
