"""What a worker reports of a shard that ended the process which ran it."""

import signal
from dataclasses import dataclass

from cgtatlas.base.errors import AtlasError


@dataclass(frozen=True)
class Crash:
    key: str
    cause: str
    is_for_memory: bool = False

    @classmethod
    def of_status(cls, key: str, status: int | None) -> "Crash":
        if status is None:
            return cls(key, "by closing their files")
        if status == -signal.SIGKILL:
            return cls(key, "by SIGKILL, most likely for lack of memory", is_for_memory=True)
        if status < 0:
            return cls(key, f"by signal {-status} ({signal.strsignal(-status)})")
        return cls(key, f"with exit status {status}")

    def error(self, stage: str, shard: str) -> AtlasError:
        advice = "Try fewer workers or more memory; finished" if self.is_for_memory else "Finished"
        return AtlasError(
            f"{stage}: workers died again and again on shard {shard}, {self.cause}."
            f" {advice} work is kept"
        )
