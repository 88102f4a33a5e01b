"""What the tests of releases share."""

import hashlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

from cgtatlas.flows.planning.publish_settings import publish_settings
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.release.publish import Publication, publish
from cgtatlas.store.address import open_location

TITLE = 'Sylver <img src=x> & *friends*: "misère" #1 | [a](b) `c` _d_ ~~e~~ \\'
DESCRIPTION = "1. <script>alert(1)</script> &amp; ![a](b)\n\n# Second\n\n- third\n\n---"
CONFIG = f"""
[publish]
title = '{TITLE}'
description = '''{DESCRIPTION}'''
creators = [
    {{ name = "Tester, A. <b>", affiliation = "Nowhere: #1", orcid = "0000-0000-0000-0001" }},
    {{ name = "Testing, Inc.", is_organization = true }},
    "null",
]
license = "CC-BY-4.0"
keywords = ["1e3", "yes", "ω"]
doi = "10.1234/abcd"
url = "https://example.org/atlas"
date = 2030-01-02
"""


def run_command(*words):
    command = [sys.executable, "-m", "cgtatlas.cli", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def advised_command(message):
    """The words of the first `cgtatlas …` in a message."""
    return shlex.split(re.search("`cgtatlas (.*?)`", message)[1])


def publish_tables(store, destination, version="1", watcher=None, **credit):
    """A release without figures or site, which is quicker to make."""
    places = open_location(store), open_location(destination)
    return publish(
        Publication(*places, version, publish_settings(credit)),
        lambda store: {},
        watcher or Watcher(),
    )


def digests(place, folder=""):
    """The SHA-256 of every file, by its path below the folder."""
    location = open_location(place)
    return {
        path.removeprefix(f"{folder}/"): hashlib.sha256(location.read(path)).hexdigest()
        for path in location.list(folder)
    }


def spoil(path: Path, how):
    content = path.read_bytes()
    path.unlink()
    middle = len(content) // 2
    if how == "truncated":
        path.write_bytes(content[:middle])
    elif how == "altered":
        path.write_bytes(content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :])
