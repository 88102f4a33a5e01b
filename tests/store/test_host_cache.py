"""The host's cache stays within its limit while files stream through it."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from cgtatlas import StoreError
from cgtatlas.store.host_cache import LIMIT_VARIABLE, cached_file, staging_file, trim_cache

SIZE = 10_000


def fetch(name, size=SIZE):
    return cached_file(str(name), lambda file: file.write(bytes(size)))


def held(cache):
    return sum(path.stat().st_size for path in (cache / "inputs").iterdir())


@pytest.fixture
def ten_files(monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, str(10 * SIZE / 1e9))


def test_the_files_used_last_stay_within_the_limit(cache, ten_files):
    fills = []
    for number in range(50):
        os.utime(fetch(number), (number, number))
        cached_file("hot", lambda file: fills.append(file.write(bytes(SIZE))))
        assert held(cache) <= 10 * SIZE
    assert fills == [SIZE]
    names = {path.name for path in (cache / "inputs").iterdir()}
    assert {"hot", *map(str, range(42, 50))} <= names <= {"hot", *map(str, range(41, 50))}


def test_workers_share_one_limit_and_one_fetch(cache, ten_files):
    fills = []

    def fill(file):
        fills.append(file.write(bytes(SIZE)))

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(cached_file, ["same"] * 8, [fill] * 8))
        assert fills == [SIZE]
        list(workers.map(fetch, range(100)))
    assert 5 * SIZE <= held(cache) <= 10 * SIZE


def test_half_of_a_small_disk_stays_free(cache, monkeypatch):
    monkeypatch.setattr(
        shutil, "disk_usage", lambda path: SimpleNamespace(free=20 * SIZE - held(cache))
    )
    for number in range(30):
        fetch(number)
    assert 8 * SIZE <= held(cache) <= 10 * SIZE


def test_a_file_larger_than_the_limit_is_still_served(cache, ten_files):
    fetch("small")
    assert fetch("large", 11 * SIZE).stat().st_size == held(cache) == 11 * SIZE


def test_a_full_disk_empties_the_cache_before_it_fails(cache):
    def fill(file, room):
        if held(cache) + SIZE > room:
            raise OSError(errno.EDQUOT, "quota")
        file.write(bytes(SIZE))

    fetch("old")
    assert cached_file("new", lambda file: fill(file, SIZE)).stat().st_size == held(cache)
    with pytest.raises(StoreError, match="the disk is full"):
        cached_file("next", lambda file: fill(file, 0))
    assert list((cache / "inputs").iterdir()) == []


def test_without_flock_it_still_serves_and_trims(cache, ten_files, no_flock):
    (cache / "inputs").mkdir(parents=True)
    (cache / "inputs/0.lock").touch()
    for number in range(20):
        assert fetch(number).stat().st_size == SIZE
    assert held(cache) <= 10 * SIZE
    trim_cache(SIZE)
    assert held(cache) == SIZE


@pytest.mark.parametrize("folder", ["inputs", "uploads"])
def test_what_a_killed_process_left_goes_once_it_is_old(cache, folder):
    (cache / folder).mkdir(parents=True)
    old, new = (cache / folder / f".cgtatlas-{digit * 24}" for digit in "01")
    for path in (old, new):
        path.write_bytes(b"half")
    os.utime(old, (0, 0))
    with staging_file():
        trim_cache(0)
    assert list((cache / folder).iterdir()) == [new]


@pytest.mark.parametrize("text", ["lots", "0", "nan"])
def test_a_limit_that_is_no_size_is_named(cache, monkeypatch, text):
    monkeypatch.setenv(LIMIT_VARIABLE, text)
    with pytest.raises(StoreError, match=f"{LIMIT_VARIABLE} must be a positive number"):
        fetch("a")
