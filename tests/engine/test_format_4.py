"""A census whose tries are raw arrays, as formats 1 to 4 stored them.

Commit a16e2bc wrote `first-census.tar.xz`, to genus 27, and it is never rewritten.
"""

import io
import json
import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from cgtatlas.base.digest import digest_of
from cgtatlas.flows import format_1, format_4
from cgtatlas.flows.cluster.shard_run import write_array
from cgtatlas.flows.opening import for_writing
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.flows.studies.sylver import STUDY
from cgtatlas.store.address import open_location
from cgtatlas.store.folder import Folder
from cgtatlas.store.location import DamagedFileError
from cgtatlas.store.lock import LOCK_FILE
from cgtatlas.store.shards import StoredShards
from cgtatlas.store.verify import store_problems
from cgtatlas.sylver.census import layout
from tests.first_release import ARCHIVE, first_keys, unpack
from tests.release.releases import digests, publish_tables
from tests.stores import contents, overwrite

OPTIONS = {"max_genus": 29, "rows_genus": 2}


@pytest.fixture
def store(tmp_path, shared_cluster):
    return unpack(tmp_path / "old", ARCHIVE.with_name("first-census.tar.xz")) / "store"


@pytest.fixture(scope="module")
def fresh(build):
    return contents(build("sylver", **OPTIONS).store)


def parts_of_27(store):
    shards = StoredShards(open_location(store), "sylver").manifests().values()
    return sorted((s for s in shards if "span" in s.params), key=lambda s: s.params["span"])[:6]


def lost_files(store):
    """With a mark that changes if one is written again."""
    return {path: path.stat().st_mtime_ns for path in store.glob("shards/*/*.sylver_lost.parquet")}


def check_goes_on(build, store, fresh, redone=0):
    before = lost_files(store)
    build("sylver", store, **OPTIONS)
    assert len(before.items() - lost_files(store).items()) == redone
    assert contents(store) == fresh
    assert store_problems(open_location(store)) == {}
    assert not list(store.glob("shards/*/*.piece.npy"))


def test_it_goes_on_from_where_it_stands_in_a_fraction_of_the_room(build, store, fresh):
    raw = sum(path.stat().st_size for path in store.glob("shards/*/*.piece.npy"))
    assert build("sylver", store).reused == 37
    assert sum(path.stat().st_size for path in store.glob("shards/*/*.arrow")) < raw / 5
    check_goes_on(build, store, fresh)


def test_reading_it_converts_nothing(cli, store):
    before = digests(store)
    assert cli("verify", store).status == 0
    assert cli("run", "sylver", "--max-genus", 28, "--store", store, "--dry-run").status == 0
    assert digests(store) == before


@pytest.mark.parametrize("missing", [[0, 1], [2, 5]])
def test_an_unfinished_genus_is_finished_with_the_same_cuts(build, store, fresh, missing):
    parts = parts_of_27(store)
    for part in missing:
        for path in store.glob(f"shards/sylver/{parts[part].key}.*"):
            path.unlink()
    check_goes_on(build, store, fresh)


def test_a_damaged_piece_costs_only_its_own_shard(build, store, fresh):
    path = store / parts_of_27(store)[3].arrays["piece"].path
    content = bytearray(path.read_bytes())
    content[-100] ^= 1
    overwrite(path, content)
    check_goes_on(build, store, fresh, redone=1)


def test_a_shard_that_is_restored_from_the_tables_is_converted_too(build, store, fresh):
    # From format 2 on, a study's record has copies of its shards' manifests.
    format_1.upgrade(open_location(store))
    (store / parts_of_27(store)[3].path).unlink()
    check_goes_on(build, store, fresh)


def test_shards_that_are_copied_into_a_new_store_are_converted(build, store, fresh):
    new = build("sylver", max_genus=3, rows_genus=2).store
    for path in store.glob("shards/sylver/*"):
        if not (new / "shards/sylver" / path.name).exists():
            shutil.copy(path, new / "shards/sylver")
    check_goes_on(build, new, fresh)


@pytest.mark.parametrize("is_released", [False, True])
def test_it_seeds_a_store_that_has_some_of_it(cli, build, store, fresh, is_released):
    source = store
    if is_released:
        # A store that cannot be locked is published as it is, raw pieces and all.
        (store / LOCK_FILE).mkdir()
        publish_tables(store, store.parent / "release")
        source = store.parent / "release/1"
    new = build("sylver", max_genus=26, rows_genus=2).store
    assert cli("seed", source, "--store", new).status == 0
    assert len(parts_of_27(new)) == 6 and len(list(store.glob("shards/*/*.piece.npy"))) == 7
    check_goes_on(build, new, fresh)


@pytest.mark.parametrize("removals", [0, 3, 6])
def test_a_conversion_that_is_cut_short_can_be_repeated(build, store, fresh, monkeypatch, removals):
    left, remove = count(removals, -1), Folder.remove

    def remove_or_stop(folder, path):
        if path.endswith(".npy") and not next(left):
            raise StoppedError
        remove(folder, path)

    with monkeypatch.context() as patch, pytest.raises(StoppedError):
        patch.setattr(Folder, "remove", remove_or_stop)
        with for_writing(open_location(store), Watcher()):
            pass
    check_goes_on(build, store, fresh)


def test_a_forged_piece_is_refused_and_never_followed(store):
    location, shard, refused = open_location(store), parts_of_27(store)[0], 0
    raw, chance = shard.arrays["piece"], np.random.default_rng(0)
    whole = np.load(io.BytesIO(location.read(raw.path)))
    for place in [0, *range(-40, 0)]:
        piece = whole.copy()
        piece[place] = chance.integers(-(2**63), 2**63 - 1)
        forged = replace(shard, arrays={"piece": write_array(location, raw.path, piece)})
        with suppress(DamagedFileError):
            refused += 1
            format_4.converted(location, forged)
            refused -= 1
    assert refused > 20


def test_a_census_past_genus_43_keeps_its_parts_and_goes_on_with_more(store, tmp_path):
    def plan(max_genus, *stored):
        finished = {shard.key: shard for shard in stored}
        params = {"max_genus": max_genus, "rows_genus": 28}
        return make_plan(open_location(tmp_path), STUDY, params, finished=finished)

    def parts(plan):
        return [len(stage.shards) for stage in plan.stages if stage.name.startswith("genus 4")][3:]

    old = parts_of_27(store)[0]
    old = replace(old, params={"genus": 45, "span": list(layout.spans(384)[7])})
    expected = json.loads((unpack(tmp_path / "first") / "keys.json").read_text())
    assert digest_of(first_keys(plan(45, old))) == expected["census to genus 45, rows to 28"]
    assert parts(plan(47)) == [384, 537, 752, 1053, 1475]
    further = plan(47, old)
    assert parts(further) == [384, 384, 384, 1053, 1475]
    # Its new shards, too, say which earlier ones they stand on.
    newest = [shard for shard in further.shards if "span" in shard.params][-1]
    assert plan(47, replace(old, params=newest.params)).keys == further.keys
    assert plan(44, old).keys <= further.keys
