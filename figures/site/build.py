"""The site's folder: its pages, with its own copies of the figures and of the small tables."""

import io
from pathlib import PurePosixPath
from typing import Any

import pyarrow.parquet as pq

from cgtatlas.base.advance import Advance
from cgtatlas.base.digest import digest_of
from cgtatlas.base.errors import StoreError
from cgtatlas.base.sources import file_of
from cgtatlas.figures.products import Contents, Product, ProductFolder
from cgtatlas.figures.site.inputs import PAGES, site_code
from cgtatlas.figures.site.pages import render_pages
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import TableManifest
from cgtatlas.store.parquet import writer_options
from cgtatlas.store.part import Part
from cgtatlas.store.spreadsheet import write_csv
from cgtatlas.store.tables import read_batches, table_manifest, table_names

MAX_CSV_VALUES = 150_000
MAX_DOWNLOAD_BYTES = 1_000_000
_OUR_MARK = b'<meta name="generator" content="cgtatlas">'


def build_site(figures: ProductFolder, contents: Contents, progress: Advance) -> None:
    site = ProductFolder(figures.location, "site")
    _refuse_foreign_site(site)
    manifests = {name: table_manifest(site.location, name) for name in contents}
    small = [table for table in manifests.values() if table.stored_bytes <= MAX_DOWNLOAD_BYTES]
    drawn = {name: product for name, product in figures.products.items() if product.files}
    total = len(drawn) + len(small) + 1
    kept = {PAGES}
    try:
        for name, product in drawn.items():
            progress("site", len(kept) - 1, total)
            kept.add(_copy_figure(site, name, product))
        for manifest in small:
            progress("site", len(kept) - 1, total)
            kept.add(_write_download(site, manifest))
        for name in site.products.keys() - kept:
            site.drop(name)
        files = site.write(render_pages(figures, manifests, _downloads(site)))
        site.put(PAGES, Product(site_code(figures, contents), files=files))
        progress("site", total, total)
    finally:
        site.save()


def release_pages(store: Location, release: Any) -> dict[str, bytes]:
    """The pages of a site that is up to date, with the credit of a release on each."""
    site = ProductFolder(store, "site")
    manifests = {name: table_manifest(store, name) for name in table_names(store)}
    return render_pages(ProductFolder(store, "figures"), manifests, _downloads(site), release)


def _downloads(site: ProductFolder) -> dict[str, str]:
    paths = (PurePosixPath(path) for product in site.products.values() for path in product.files)
    return {path.stem: f"data/{path.name}" for path in paths if path.parent.name == "data"}


def _refuse_foreign_site(site: ProductFolder) -> None:
    front = "site/index.html"
    if site.products or front not in site.sizes or _OUR_MARK in site.location.read(front):
        return
    place = site.location.describe(front)
    raise StoreError(f"{place} is not a page of cgtatlas; move it away, or use another store")


def _suits_csv(site: ProductFolder, table: TableManifest) -> bool:
    # Rows alone would mislead: one row may hold a list of thousands.
    footers = [Part(site.location, part).footer for part in table.parts]
    groups = [footer.row_group(i) for footer in footers for i in range(footer.num_row_groups)]
    values = sum(group.column(i).num_values for group in groups for i in range(group.num_columns))
    return bool(values <= MAX_CSV_VALUES)


def _copy_figure(site: ProductFolder, name: str, figure: Product) -> str:
    key, code = f"figures/{name}", digest_of(figure.files)
    if site.why_stale(key, code, {}):
        files = {path: file for path, file in figure.files.items() if not path.endswith(".txt")}
        for path in files:
            # Not a hard link, through which retouching one copy would change the other.
            site.write({f"site/{path}": site.location.read(path)})
        site.put(key, Product(code, files={f"site/{path}": f for path, f in files.items()}))
    return key


def _write_download(site: ProductFolder, table: TableManifest) -> str:
    writer = file_of(write_csv.__module__)
    key = f"data/{table.name}"
    code = digest_of([table.content, writer and writer.read_text("utf-8")])
    if site.why_stale(key, code, {}):
        site.put(key, Product(code, files=site.write(_as_one_file(site, table, f"site/{key}"))))
    return key


def _as_one_file(site: ProductFolder, table: TableManifest, stem: str) -> dict[str, bytes]:
    pieces = read_batches(site.location, table.name)
    if _suits_csv(site, table):
        write_csv(pieces, text := io.StringIO())
        return {f"{stem}.csv": text.getvalue().encode()}
    declared = declared_tables().get(table.name)
    options = writer_options(declared) if declared else {"compression": "zstd"}
    with pq.ParquetWriter(file := io.BytesIO(), next(pieces).schema, **options) as writer:
        for rows in pieces:
            writer.write_table(rows)
    return {f"{stem}.parquet": file.getvalue()}
