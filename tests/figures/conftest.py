import shutil

import pytest
from filelock import FileLock

from cgtatlas.figures import report
from cgtatlas.store.address import open_location


@pytest.fixture(scope="session")
def reported(stored, shared_folder):
    """The default run's tables, with their claims, figures and site. Leave it as it is."""
    store = shared_folder / "reported-store"
    with FileLock(f"{store}.lock"):
        if not store.exists():
            shutil.copytree(stored.complete(), store, ignore=shutil.ignore_patterns("shards"))
        report.refresh(open_location(store))
    return store


@pytest.fixture
def store(reported, tmp_path):
    """A copy of that to change."""
    return shutil.copytree(reported, tmp_path / "atlas")
