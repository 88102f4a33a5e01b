"""Starting and closing local workers, without waiting for ever for one that has frozen."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client, LocalCluster, Nanny

from cgtatlas.flows.cluster.loss import in_background
from cgtatlas.flows.cluster.patience import Patience
from cgtatlas.flows.progress import Watcher

_CLOSING_SECONDS = 5


class LocalWorkers:
    def __init__(self) -> None:
        self._nannies: list[Nanny] = []

    def nanny_class(self) -> type[Nanny]:
        """A cluster lists its workers only once all have started, so these list themselves."""
        nannies = self._nannies

        class ListedNanny(Nanny):
            def __init__(self, *arguments: Any, **options: Any) -> None:
                super().__init__(*arguments, **options)
                nannies.append(self)

        return ListedNanny

    def start(self, client: Client, count: int, watcher: Watcher) -> None:
        local: Any = client.cluster
        local.scale(count)
        started = in_background(client, lambda: local)
        if watcher.wait(started, Patience.of_user().silence):
            started.result()
        else:
            watcher.note("Not all workers have started yet. Each will join the run when it has.")

    @contextmanager
    def closing(self, local: LocalCluster) -> Iterator[None]:
        killer = threading.Timer(_CLOSING_SECONDS, self._kill)
        try:
            with local:
                try:
                    yield
                finally:
                    killer.start()
        finally:
            killer.cancel()

    def _kill(self) -> None:
        for nanny in self._nannies:
            if pid := nanny.pid:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
