"""The CPU time and the peak memory of one shard."""

import re
import time
from contextlib import suppress
from pathlib import Path

import psutil


class Usage:
    """Measures from the moment that it is made."""

    def __init__(self) -> None:
        with suppress(OSError):
            # Writing 5 here makes Linux reset the process's peak resident size.
            Path("/proc/self/clear_refs").write_text("5")
        self._start = time.thread_time()
        self.compiling_seconds = 0.0
        """Spent on kernels that were not ready, which says nothing of the shard's own cost."""

    def cpu_seconds(self) -> float:
        return round(time.thread_time() - self._start - self.compiling_seconds, 6)

    def peak_bytes(self) -> int:
        """Where the system keeps no peak, this is the present size."""
        with suppress(OSError):
            if peak := re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text()):
                return int(peak[1]) * 1024
        return psutil.Process().memory_info().rss
