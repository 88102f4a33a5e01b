"""A shard that does what the files in a folder tell it."""

import os
import resource
import signal
import time
from pathlib import Path

from cgtatlas.schemas.table import Column, Table
from cgtatlas.shard import ShardResult

NUMBERS = Table("unruly_numbers", "Numbers.", (Column("n", "int64", "A number."),), key=("n",))
leaked = []


def number(context, *, n, folder):
    with Path(folder, f"calls-{n}").open("a") as calls:
        calls.write(f"{os.getpid()}\n")
    if (leak := Path(folder, f"leak-{n}")).exists():
        leaked.append(b"x" * int(leak.read_text()))
    if Path(folder, f"crash-{n}").exists():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.kill(os.getpid(), signal.SIGSEGV)
    while Path(folder, f"hold-{n}").exists():
        context.pause()
        time.sleep(0.02)
    return ShardResult({NUMBERS: NUMBERS.from_rows([{"n": n}])})
