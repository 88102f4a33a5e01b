"""Shards on Dask: the client, and what runs on a worker."""
