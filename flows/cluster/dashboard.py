"""Dask's dashboard. On a local cluster it admits only the holder of a link made for the run."""

from __future__ import annotations

import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import Any

from distributed import Client
from tornado import web
from tornado.httputil import HTTPHeaders, HTTPServerRequest

_PAGES = ["distributed.http.scheduler.info", "distributed.http.statics"]


class _Gate:
    """Every user of the host can reach the port, and the pages show logs and tasks."""

    def __init__(self, port: int) -> None:
        self.cookie, self.secret = f"cgtatlas-{port}", secrets.token_urlsafe(24)
        # Others can read a browser's command line, so the one that we start gets a single use.
        self.tickets = {secrets.token_urlsafe(24)}

    def is_secret(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(), self.secret.encode())

    def has_let_in(self, request: HTTPServerRequest) -> bool:
        return self.cookie in request.cookies and self.is_secret(request.cookies[self.cookie].value)


class _Entrance(web.RequestHandler):
    def initialize(self, gate: _Gate) -> None:
        self._gate = gate

    def get(self) -> None:
        gate, token = self._gate, self.get_argument("token", "")
        if not (token in gate.tickets or gate.is_secret(token)):
            raise web.HTTPError(403, reason="Use the link that the run printed")
        gate.tickets.discard(token)
        self.set_cookie(gate.cookie, gate.secret, httponly=True, samesite="Lax")
        self.redirect("/status")


class _OwnFilesOnly(web.OutputTransform):
    """Dask's pages of logs would fetch their style from a public server."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers["Content-Security-Policy"] = "default-src 'self' 'unsafe-inline'"
        return status_code, headers, chunk


async def _add_pages(scheduler: Any, gate: _Gate) -> None:
    """The gate comes first, so that no page is ever open."""
    from distributed.dashboard.scheduler import connect
    from distributed.http.utils import get_handlers

    application = scheduler.http_application
    find_page = application.find_handler

    def find_handler(request: HTTPServerRequest, **how: Any) -> Any:
        if gate.has_let_in(request):
            return find_page(request, **how)
        return application.get_handler_delegate(request, _Entrance, {"gate": gate})

    application.find_handler = find_handler
    application.add_transform(_OwnFilesOnly)
    application.add_handlers(".*", get_handlers(scheduler, _PAGES))
    connect(application, scheduler.http_server, scheduler)


def open_dashboard(client: Client, note: Callable[[str], None], *, is_ours: bool) -> None:
    link = for_browser = client.dashboard_link
    if is_ours:
        scheduler = client.cluster.scheduler  # type: ignore[union-attr]
        gate = _Gate(scheduler.http_server.port)
        client.sync(_add_pages, scheduler, gate)
        start = f"http://127.0.0.1:{scheduler.http_server.port}/?token="
        link, for_browser = start + gate.secret, start + min(gate.tickets)
    note(f"Dashboard: {link}")
    # Without a screen, `webbrowser` would take over the terminal with a text browser.
    if sys.platform == "darwin" or {"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=[for_browser], daemon=True).start()
