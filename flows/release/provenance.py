"""Which parameters and code gave each table, and what wrote the release."""

import json
import platform
from importlib import metadata
from typing import Any

from cgtatlas.flows.release.bundle import StudyIndex
from cgtatlas.flows.release.changes import changes_since
from cgtatlas.flows.release.dataset import Dataset, json_text, stated
from cgtatlas.flows.release.parents import Parent

_LIBRARIES = (
    *("dask", "distributed", "llvmlite", "matplotlib", "numba"),
    *("numpy", "pandas", "prefect", "pyarrow"),
)


def _commit() -> str | None:
    """Known where cgtatlas was installed from a git address."""
    origin = json.loads(metadata.distribution("cgtatlas").read_text("direct_url.json") or "{}")
    commit: str | None = origin.get("vcs_info", {}).get("commit_id")
    return commit


def _study(index: StudyIndex) -> dict[str, Any]:
    shards = index.commit.manifests.values()
    return {
        "parameters": index.commit.params,
        "shards": len(shards),
        "code": dict(sorted({(shard.compute, shard.code) for shard in shards})),
    }


def _parent(dataset: Dataset, parent: Parent) -> dict[str, Any]:
    changes = vars(changes_since(parent, dataset)) if parent.is_direct else None
    return parent.described() | {"changes": changes}


def provenance(dataset: Dataset) -> str:
    document = {
        "version": dataset.version,
        "cgtatlas": stated({"version": metadata.version("cgtatlas"), "commit": _commit()}),
        "python": platform.python_version(),
        "libraries": {name: metadata.version(name) for name in _LIBRARIES},
        "studies": {name: _study(index) for name, index in dataset.studies.items()},
        "parents": [_parent(dataset, parent) for parent in dataset.parents],
        "tables": {
            table.name: {"study": table.study, "rows": table.rows, "content": table.content}
            for table in dataset.tables
        },
    }
    return json_text(document)
