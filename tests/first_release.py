"""What cgtatlas 0.1.0 (commit a16e2bc, format 1) wrote. It is never rewritten.

- `store`: small runs of seven studies, and a census that was interrupted on its way to genus 8.
- `release/1`: that store before the interrupted run.
- `pairs`: a store of the manual's example of a new study.
- `proof.json`: the proof of {9, 10, 12}.
- `keys.json`: hashes of the sorted keys of runs that are too large to keep.
"""

import tarfile
from pathlib import Path

ARCHIVE = Path(__file__).parent / "fixtures/first-release.tar.xz"


def unpack(folder, file=ARCHIVE):
    with tarfile.open(file) as archive:
        # Python has had filters since 3.11.4, and warns without one since 3.12.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return folder


def first_keys(plan):
    """Sorted, without those of steps that later releases have added."""
    return sorted(shard.key for shard in plan.shards if "sylver.generator" not in shard.step.name)
