"""Prefect's server as a child process, on a socket that its parent has bound to loopback."""

import asyncio
import gc
import os
import shutil
import socket
import sqlite3
import sys
import threading
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path

from cgtatlas.base.atomic import replacing
from cgtatlas.base.cache_folder import cache_folder

_IDLE_SERVICES = (
    "EVENTS_STREAM_OUT",
    "SERVICES_EVENT_PERSISTER",
    "SERVICES_TASK_RUN_RECORDER",
    "SERVICES_TRIGGERS",
)
"""Turned off: these services keep a history for the UI, which this server does not have."""


def _end_with_parent(home: Path) -> None:
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(home, ignore_errors=True)
    os._exit(0)


def _save_template(database: Path, template: Path) -> None:
    with (
        suppress(OSError, sqlite3.Error),
        replacing(template) as temporary,
        closing(sqlite3.connect(database)) as connection,
    ):
        connection.execute("VACUUM INTO ?", [str(temporary)])


async def _serve(listener: socket.socket, home: Path, template: Path) -> None:
    # Each run has a database of its own, so runs cannot race, and a killed one harms no other.
    # It starts as a copy of an empty one, since Prefect's migrations take seconds.
    database = home / "prefect.db"
    with suppress(FileNotFoundError):
        shutil.copyfile(template, database)
    is_new = not database.exists()
    os.environ.update(
        # Relative to the home, whose own path may hold characters that mean something in a URL.
        PREFECT_SERVER_DATABASE_CONNECTION_URL=f"sqlite+aiosqlite:///{database.name}",
        PREFECT_SERVER_CORS_ALLOWED_ORIGINS="",
        PREFECT_SERVER_DATABASE_MIGRATE_ON_START=str(is_new),
        # On a busy machine the usual few seconds run out.
        PREFECT_SERVER_DATABASE_TIMEOUT="120",
        PREFECT_SERVER_DATABASE_CONNECTION_TIMEOUT="120",
        PREFECT_SERVER_REGISTER_BLOCKS_ON_START="false",
        PREFECT_SERVER_UI_ENABLED="false",
        PREFECT_SERVER_LOGGING_LEVEL="ERROR",
    )
    os.environ.update({f"PREFECT_SERVER_{service}_ENABLED": "false" for service in _IDLE_SERVICES})
    # Start-up makes many objects and frees few, so collecting them only costs time.
    gc.disable()
    import uvicorn
    from prefect.server.api.server import create_app

    app = create_app(ephemeral=True)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=3600))
    serving = asyncio.create_task(server.serve([listener]))
    while not (server.started or serving.done()):
        await asyncio.sleep(0.02)
    gc.freeze()
    gc.enable()
    if server.started:
        if is_new:
            _save_template(database, template)
        (home / "ready").touch()
    await serving


def main() -> None:
    home = Path(os.environ["PREFECT_HOME"])
    template = cache_folder() / f"prefect-{version('prefect')}.db"
    os.chdir(home)
    threading.Thread(target=_end_with_parent, args=[home], daemon=True).start()
    asyncio.run(_serve(socket.socket(fileno=int(sys.argv[1])), home, template))


if __name__ == "__main__":
    main()
