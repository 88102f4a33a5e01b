"""The entry point that Prefect deployments name."""

from cgtatlas.flows.atlas import atlas

__all__ = ["atlas"]
