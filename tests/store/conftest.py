import errno
import fcntl
import os
from contextlib import closing

import pytest

from cgtatlas.store import host_cache
from tests.processes.relay import Relay


@pytest.fixture
def relay(s3):
    with closing(Relay(s3.port)) as relay:
        yield relay


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty host cache."""
    monkeypatch.setattr(host_cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture(params=[errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP], ids=errno.errorcode.get)
def no_flock(request, monkeypatch):
    """As on Lustre without `flock`, on NFS without its lock daemon, and on some FUSE mounts."""

    def flock(*arguments):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", flock)
