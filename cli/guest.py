"""Leaving a program's logging, warnings and Prefect settings as a run found them."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from cgtatlas.flows.cluster.client import QUIET_LOGGERS
from cgtatlas.flows.prefect.connection import PREFECT_LOGGERS


@contextmanager
def as_a_guest() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        for logger in map(logging.getLogger, (*QUIET_LOGGERS, *PREFECT_LOGGERS)):
            stack.callback(logger.setLevel, logger.level)
        if "prefect.main" not in sys.modules:
            stack.enter_context(_importing_prefect())
        yield


@contextmanager
def _importing_prefect() -> Iterator[None]:
    """Its import closes every handler of logs, and takes over the root logger."""
    root, shutdown = logging.getLogger(), logging.shutdown
    handlers, level = root.handlers[:], root.level
    logging.shutdown = lambda handlerList=(): None
    try:
        yield
    finally:
        if "prefect.main" in sys.modules:
            from cgtatlas.flows.prefect.session import adopt_users_settings

            adopt_users_settings()
            # Should the program go on to run flows, they still have Prefect's console.
            for added in (handler for handler in root.handlers if handler not in handlers):
                logging.getLogger("prefect").addHandler(added)
            root.handlers[:] = handlers
            root.setLevel(level)
        logging.shutdown = shutdown
