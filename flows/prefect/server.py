"""Prefect's server as a child process, on a socket that its parent has bound to loopback."""

import asyncio
import gc
import os
import shutil
import socket
import sys
import threading
from pathlib import Path

_SETTINGS = {
    # Each run has a database of its own, so runs cannot race, and a killed one harms no other.
    # It is relative to the home, whose path may hold characters that mean something in a URL.
    "PREFECT_SERVER_DATABASE_CONNECTION_URL": "sqlite+aiosqlite:///prefect.db",
    "PREFECT_SERVER_CORS_ALLOWED_ORIGINS": "",
    # On a busy machine the usual few seconds run out.
    "PREFECT_SERVER_DATABASE_TIMEOUT": "120",
    "PREFECT_SERVER_DATABASE_CONNECTION_TIMEOUT": "120",
    "PREFECT_SERVER_UI_ENABLED": "false",
    "PREFECT_SERVER_LOGGING_LEVEL": "ERROR",
}


def _end_with_parent(home: Path) -> None:
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(home, ignore_errors=True)
    os._exit(0)


async def _serve(listener: socket.socket, home: Path) -> None:
    # Start-up makes many objects and frees few, so collecting them only costs time.
    gc.disable()
    import uvicorn
    from prefect.server.api.server import create_app
    from prefect.server.database import provide_database_interface

    # Prefect's own start-up would take seconds to migrate an empty database. It would also start
    # services that keep a history and schedules, which this server does not have.
    database = provide_database_interface()
    for table in database.Base.metadata.tables.values():
        # Upserts need the unique ones. Some of the others are declared twice, and cannot be made.
        table.indexes -= {index for index in table.indexes if not index.unique}
    async with (await database.engine()).begin() as connection:
        await connection.run_sync(database.Base.metadata.create_all)
    config = uvicorn.Config(
        create_app(ephemeral=True), lifespan="off", log_level="error", timeout_keep_alive=3600
    )
    gc.freeze()
    gc.enable()
    # The socket is listening already, so a request only waits.
    (home / "ready").touch()
    await uvicorn.Server(config).serve([listener])


def main() -> None:
    home = Path(os.environ["PREFECT_HOME"])
    os.environ.update(_SETTINGS)
    os.chdir(home)
    threading.Thread(target=_end_with_parent, args=[home], daemon=True).start()
    asyncio.run(_serve(socket.socket(fileno=int(sys.argv[1])), home))


if __name__ == "__main__":
    main()
