"""The manifest of a folder of derived files. A file that it does not name is never touched."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cgtatlas.store.checksum import Checksum
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import TableManifest, read_record, write_record
from cgtatlas.store.tables import table_names

Contents = Mapping[str, str | None]
"""The content hash of each table, by name."""


@dataclass(frozen=True)
class Product:
    code: str
    """A hash of all that it depends on, tables aside."""
    reads: Contents = field(default_factory=dict)
    files: Mapping[str, Checksum] = field(default_factory=dict)
    facts: Mapping[str, Any] = field(default_factory=dict)


def table_contents(location: Location) -> Contents:
    contents = {}
    for name in table_names(location):
        try:
            contents[name] = TableManifest.read(location, name).content
        except (MissingFileError, DamagedFileError):
            # Whatever reads it is then redone, and names the damage.
            contents[name] = "damaged"
    return contents


class ProductFolder:
    """The products in one folder of a store. Call `save` to store any change."""

    def __init__(self, location: Location, folder: str) -> None:
        self.location = location
        self.folder = folder
        self.sizes = location.list(folder)
        self.products: dict[str, Product] = {}
        self._path = f"{folder}/_manifest.json"
        self._problem: str | None = None
        try:
            with suppress(MissingFileError):
                for name, product in read_record(location, self._path)["products"].items():
                    files = {path: Checksum(**file) for path, file in product["files"].items()}
                    self.products[name] = Product(**product | {"files": files})
        except DamagedFileError as error:
            self._problem = error.problem
        self._saved = dict(self.products)

    def why_stale(self, name: str, code: str, contents: Contents) -> str | None:
        product = self.products.get(name)
        if product is None:
            return "not made yet"
        for table, content in sorted(product.reads.items()):
            if contents.get(table) != content:
                return f"the table {table} changed"
        if product.code != code:
            return "the code changed"
        for path, file in product.files.items():
            if self.sizes.get(path) != file.bytes:
                return f"{path} is {'altered' if path in self.sizes else 'missing'}"
        return None

    def write(self, files: Mapping[str, bytes]) -> dict[str, Checksum]:
        for path, content in files.items():
            self.location.write(path, content)
            self.sizes[path] = len(content)
        return {path: Checksum.of_bytes(content) for path, content in files.items()}

    def put(self, name: str, product: Product) -> None:
        self._remove_files(name, keep=product.files)
        self.products[name] = product

    def drop(self, name: str) -> None:
        self._remove_files(name, keep={})
        self.products.pop(name, None)

    def save(self) -> None:
        if self.products != self._saved:
            write_record(self.location, self._path, {"products": self.products})
            self._saved = dict(self.products)

    def damaged(self) -> dict[str, str]:
        problems = {self._path: self._problem} if self._problem else {}
        for product in self.products.values():
            for path, file in product.files.items():
                if path not in self.sizes:
                    problems[path] = "missing"
                elif problem := self.location.problem(path, file):
                    problems[path] = problem
        return problems

    def _remove_files(self, name: str, keep: Mapping[str, Checksum]) -> None:
        for path in self.products[name].files if name in self.products else ():
            # Only what was listed in this folder can go, whatever a manifest names.
            if path not in keep and self.sizes.pop(path, None) is not None:
                self.location.remove(path)
