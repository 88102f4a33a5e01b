"""Dask's dashboard of a local run, in a browser."""

import re

import httpx
from playwright.sync_api import expect

from cgtatlas.flows.cluster import client as cluster_client
from tests.processes.conftest import CENSUS


def test_it_shows_the_run_to_the_holder_of_its_link_alone(start, hold, browser, tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    opener.chmod(0o755)
    run = start(*CENSUS, "--dashboard", "--store", tmp_path / "a", BROWSER=opener, **hold.env)
    run.until(lambda: "Dashboard: " in run.err and opened.exists() and opened.stat().st_size)
    link, root = re.search(r"Dashboard: ((http://127\.0\.0\.1:\d+/)\S+)", run.err).groups()

    def status(url):
        return httpx.get(url, trust_env=False).status_code

    for page in ("", "status", "status/ws", "sitemap.json", "info/main/logs.html", "?token=é"):
        assert status(root + page) == 403
    assert [status(opened.read_text().strip()) for _ in range(2)] == [302, 403]

    page, asked, frames = browser.new_page(), [], []
    page.route(lambda url: not url.startswith(root), lambda route: asked.append(route.abort()))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(str(f))))
    page.goto(link)
    run.until(lambda: page.wait_for_timeout(100) or any("sylver" in frame for frame in frames))
    # The page sets its title some time after the first frames.
    expect(page).to_have_title("Dask: Status", timeout=60_000)
    assert page.goto(f"{root}info/main/workers.html").status == 200
    assert asked == []
    hold.release()
    assert run.result()["reused"] == 0


def test_without_bokeh_it_names_the_extra(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster_client, "find_spec", lambda name: None)
    answer = cli("run", "nim", "--dashboard", "--store", tmp_path / "a")
    assert (answer.status, "cgtatlas[dashboard]" in answer.err) == (2, True)
