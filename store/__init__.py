"""The store on a disk or in a bucket: files, manifests and tables."""

DEFAULT_STORE = "./atlas"
