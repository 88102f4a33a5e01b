"""Running flows under settings that were read once, whatever the working folder holds later."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from prefect import get_client
from prefect.context import SettingsContext, get_settings_context, refresh_global_settings_context
from prefect.events.clients import NullEventsClient
from prefect.events.worker import EventsWorker
from prefect.logging.configuration import setup_logging
from prefect.settings import Settings

from cgtatlas.flows.atlas import run_study_flow
from cgtatlas.flows.outcome import StudyOutcome
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.study_run import FlowRunner, StageRunner


def read_settings() -> Settings:
    """From the environment, the active profile and the working folder, as they are now."""
    return Settings()


def adopt_users_settings() -> None:
    """Prefect keeps the settings that it was imported with. If those were ours, it must not."""
    # Settings that Prefect refuses are the program's to meet, should it use Prefect.
    with suppress(Exception):
        refresh_global_settings_context()
        setup_logging()


def _under(settings: Settings) -> SettingsContext:
    return SettingsContext(profile=get_settings_context().profile, settings=settings)


def check_server(settings: Settings) -> None:
    """Raise what keeps us from it. Its health check would pass without the right password."""
    with _under(settings), get_client(sync_client=True) as client:
        client.hello()


def flow_runner(settings: Settings) -> FlowRunner:
    def run_flow(plan: Plan, work: Callable[[StageRunner], StudyOutcome]) -> StudyOutcome:
        with _under(settings):
            return run_study_flow(plan, work)

    return run_flow


@contextmanager
def without_events() -> Iterator[None]:
    """Prefect sends events in the background, and would go on trying after the server has ended."""
    EventsWorker.set_client_override(NullEventsClient)
    try:
        yield
    finally:
        EventsWorker.set_client_override(None)
