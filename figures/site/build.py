"""The site's folder: its pages, with its own copies of the figures and of the small tables."""

import io
from typing import Any

from cgtatlas.base.advance import Advance
from cgtatlas.base.digest import digest_of
from cgtatlas.base.errors import StoreError
from cgtatlas.base.sources import file_of
from cgtatlas.figures.products import Contents, Product, ProductFolder
from cgtatlas.figures.site.inputs import PAGES, site_code
from cgtatlas.figures.site.pages import render_pages
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import TableManifest
from cgtatlas.store.part import Part
from cgtatlas.store.spreadsheet import write_csv
from cgtatlas.store.tables import read_batches, table_manifest, table_names

MAX_DOWNLOAD_VALUES = 150_000
MAX_DOWNLOAD_STORED_BYTES = 1_000_000
_OUR_MARK = b'<meta name="generator" content="cgtatlas">'


def build_site(figures: ProductFolder, contents: Contents, progress: Advance) -> None:
    site = ProductFolder(figures.location, "site")
    _refuse_foreign_site(site)
    manifests = {name: table_manifest(site.location, name) for name in contents}
    small = [manifest for manifest in manifests.values() if _is_small(site, manifest)]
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
        files = site.write(render_pages(figures, manifests, {table.name for table in small}))
        site.put(PAGES, Product(site_code(figures, contents), files=files))
        progress("site", total, total)
    finally:
        site.save()


def release_pages(store: Location, release: Any) -> dict[str, bytes]:
    """The pages of a site that is up to date, with the credit of a release on each."""
    site = ProductFolder(store, "site")
    manifests = {name: table_manifest(store, name) for name in table_names(store)}
    downloads = {name for name in manifests if f"data/{name}" in site.products}
    return render_pages(ProductFolder(store, "figures"), manifests, downloads, release)


def _refuse_foreign_site(site: ProductFolder) -> None:
    front = "site/index.html"
    if site.products or front not in site.sizes or _OUR_MARK in site.location.read(front):
        return
    place = site.location.describe(front)
    raise StoreError(f"{place} is not a page of cgtatlas; move it away, or use another store")


def _is_small(site: ProductFolder, table: TableManifest) -> bool:
    if table.rows > MAX_DOWNLOAD_VALUES or table.stored_bytes > MAX_DOWNLOAD_STORED_BYTES:
        return False
    # Rows alone would mislead: one row may hold a list of thousands.
    footers = [Part(site.location, part).footer for part in table.parts]
    groups = [footer.row_group(i) for footer in footers for i in range(footer.num_row_groups)]
    values = sum(group.column(i).num_values for group in groups for i in range(group.num_columns))
    return bool(values <= MAX_DOWNLOAD_VALUES)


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
        text = io.StringIO()
        write_csv(read_batches(site.location, table.name), text)
        site.put(
            key, Product(code, files=site.write({f"site/{key}.csv": text.getvalue().encode()}))
        )
    return key
