import pytest

from tests.release.conftest import config, copy, release, source  # noqa: F401


@pytest.fixture(autouse=True)
def joins_on_the_shared_cluster(shared_cluster):
    pass
