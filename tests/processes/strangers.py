"""Clients without the secret, which call the servers of processes that a test has started."""

import asyncio
import json
import ssl

import httpx
import psutil
import pytest
from distributed import Security
from distributed.core import rpc
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

DASK_PAGES = ("/health", "/metrics", "/info/main/logs.html", "/json/identity.json", "/status")
PREFECT_CALLS = (
    ("GET", "/api/admin/settings"),
    ("POST", "/api/flow_runs/filter"),
    ("POST", "/api/flows/"),
)


def ports_of(pid):
    """All that the process and its children listen on, which must be on loopback."""
    processes = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    found = (c for process in processes for c in process.net_connections("inet"))
    addresses = {c.laddr for c in found if c.status == psutil.CONN_LISTEN}
    assert {address.ip for address in addresses} == {"127.0.0.1"}, addresses
    return {address.port for address in addresses}


def kind_of_server(port):
    """Fails unless the server refuses a stranger."""
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as client:
        try:
            health = client.get("/api/health")
        except (httpx.ReadError, httpx.RemoteProtocolError):
            _check_dask(port)
            return "Dask"
        if health.status_code == 200:
            _check_prefect(client, port)
            return "Prefect"
        assert {client.get(page).status_code for page in DASK_PAGES} == {404}
        return "no pages"


def dask_identity(address, context=None):
    async def ask():
        arguments = {"ssl_context": context, "require_encryption": False}
        async with rpc(address, connection_args=arguments, timeout=0.5) as server:
            return await server.identity()

    return asyncio.run(ask())


def _check_dask(port):
    without_key = ssl.create_default_context()
    with_own_key = Security.temporary().get_connection_args("client")["ssl_context"]
    for context in (None, without_key, with_own_key):
        # A stranger does not mind whose certificate the server shows.
        if context:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        with pytest.raises(OSError):
            dask_identity(f"{'tls' if context else 'tcp'}://127.0.0.1:{port}", context)


def _check_prefect(client, port):
    for login in (None, ("cgtatlas", ""), ("cgtatlas", "guess")):
        for method, path in PREFECT_CALLS:
            answer = client.request(method, path, auth=login, headers={"Origin": "http://a.test"})
            assert answer.status_code == 401
            assert "access-control-allow-origin" not in answer.headers
    for path in ("events/in", "events/out", "logs/out"):
        address = f"ws://127.0.0.1:{port}/api/{path}"
        with (
            pytest.raises(WebSocketException),
            connect(address, subprotocols=["prefect"], proxy=None) as stream,
        ):
            stream.send(json.dumps({"type": "auth", "token": "cgtatlas:guess"}))
            stream.recv(60)
