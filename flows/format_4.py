"""The migration of the census from formats 1 to 4. Its shards keep their keys and their rows.

There, a shard stored its piece of the trie as one raw array: a count, that many marks, and the
words that the walk follows. Each becomes the compressed blocks of today.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from cgtatlas.base.units import size_text
from cgtatlas.flows.progress import Watcher
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.location import DamagedFileError, Location
from cgtatlas.store.manifest import (
    MALFORMED,
    ShardManifest,
    StoredFile,
    file_path,
    well_formed,
)
from cgtatlas.store.records import current_record
from cgtatlas.store.restore import restore_shards
from cgtatlas.store.shards import StoredShards

_STUDY = "sylver"
_PIECE = "piece"
_STEP_IDS = (
    "46afcebc9f978626cd63e41f7cdbfa85fa48d6701fc92c4a9c3d16a71f5461e5",
    "65cf3ca634403e2260f42890e399dd7ef992daa973a9beae7f4e5b6d333a309d",
)
"""Of `sylver.small_count` and `sylver.count`. What other code stored is left as it is."""


def _raw_piece(shard: ShardManifest) -> StoredFile | None:
    return shard.arrays.get(_PIECE) if shard.study == _STUDY and shard.code in _STEP_IDS else None


def raw_pieces(location: Location) -> set[str]:
    """The paths of all that the store has."""
    return {path for path in location.list(f"shards/{_STUDY}") if path.endswith(f".{_PIECE}.npy")}


def upgrade(location: Location, watcher: Watcher) -> None:
    """It can be repeated after an interruption."""
    record = current_record(location, _STUDY, ())
    restore_shards(location, record, declared_tables())
    shards = StoredShards(location, _STUDY).manifests()
    if raw := {key: piece for key, shard in shards.items() if (piece := _raw_piece(shard))}:
        size = size_text(sum(piece.bytes for piece in raw.values()))
        watcher.note(f"Compressing the {size} of the census's working files.")
    for done, (key, piece) in enumerate(raw.items(), 1):
        # Without the file the shard is unfinished, and a run computes it again.
        with suppress(DamagedFileError):
            shards[key] = converted(location, shards[key])
            shards[key].write(location)
        location.remove(piece.path)
        watcher.advance("compressing", done, len(raw))
    used = {file.path for shard in shards.values() for file in shard.files}
    for path in raw_pieces(location) - used:
        location.remove(path)
    if last := record.commit:
        copies = {key: shards.get(key, shard) for key, shard in last.manifests.items()}
        if copies != last.manifests:
            replace(record, commit=replace(last, manifests=copies)).write(location)


def converted(location: Location, shard: ShardManifest) -> ShardManifest:
    """Write the blocks of a shard that has a raw piece. Returns the manifest to write for it."""
    if not (raw := _raw_piece(shard)):
        return shard
    import numpy as np

    from cgtatlas.kernels.sylver.census.format_4 import list_nodes
    from cgtatlas.store.chunks import ChunkWriter
    from cgtatlas.store.new_file import new_file
    from cgtatlas.sylver.census.block import families_among
    from cgtatlas.sylver.census.piece import PieceWriter

    with well_formed(location, raw.path, (*MALFORMED, EOFError, MemoryError)):
        piece = np.load(location.checked(raw.path, raw.checksum)).astype(np.int64, casting="equiv")
        (_,), start = piece.shape, 1 + 2 * int(piece[0])
        marks, words = piece[1:start].reshape(piece[0], 2), piece[start:]
        nodes, writer = np.empty((len(words), 2), np.int64), PieceWriter()
        blocks = list(writer.add(families_among(nodes[: list_nodes(words, nodes)])))
        rest, facts = writer.close(marks)
    with new_file(location, file_path(_STUDY, shard.key, "chunks", "trie")) as file:
        chunks = ChunkWriter(file)
        for block in (*blocks, *rest):
            chunks.add(block)
        trie = chunks.close()
    return replace(shard, arrays={}, chunks={"trie": trie}, facts={**shard.facts, "trie": facts})


def remove_replaced(location: Location, old: ShardManifest, new: ShardManifest) -> None:
    for file in set(old.arrays.values()).difference(new.arrays.values()):
        location.remove(file.path)
