"""A local run in the user's own environment and working folder."""

import socket
import subprocess
import sys

import httpx
import pytest

from cgtatlas.flows.prefect.choice import chosen_server
from tests.processes.running import COMMAND, started
from tests.s3_server import free_port

NIM = ["run", "nim", "--workers", 1, "--json"]
NOT_UTF_8 = "name = Ren\xe9\n".encode("cp1252")


@pytest.fixture
def proxy():
    """A port that no run may call."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.fixture
def stray(tmp_path, proxy):
    """Settings that are meant for other programs, in a working folder and in variables."""
    (folder := tmp_path / "work").mkdir()
    for name in (".env", "matplotlibrc"):
        (folder / name).write_bytes(NOT_UTF_8)
    (folder / "pyproject.toml").write_text("[[")
    (folder / "prefect.toml").write_text(f'api.url = "http://{proxy}/api"')
    (temporary := tmp_path / "my%20files ${x} {y}?#é").mkdir()
    missing = tmp_path / "missing/file"
    certificates = ("SSL_CERT_FILE", "SSL_CERT_DIR", "SSLKEYLOGFILE", "REQUESTS_CA_BUNDLE")
    return dict.fromkeys(certificates, missing) | {
        "cwd": folder,
        "TMPDIR": temporary,
        "all_proxy": f"socks5://{proxy}",
        "http_proxy": f"http://{proxy}",
        "HTTPS_PROXY": f"http://{proxy}",
        "no_proxy": "fe80::/10",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "MATPLOTLIBRC": folder / "matplotlibrc",
        "DASK_SCHEDULER_ADDRESS": f"tcp://{proxy}",
        "DASK_DISTRIBUTED__COMM__REQUIRE_ENCRYPTION": True,
        "DASK_DISTRIBUTED__COMM__TLS__CIPHERS": "none of them",
        "DASK_DISTRIBUTED__SCHEDULER__DASHBOARD__TLS__CERT": missing,
    }


def test_stray_settings_do_not_reach_a_local_run(start, stray, tmp_path):
    (tmp_path / "profiles.toml").write_text('[profiles.mine]\nPREFECT_API_REQUEST_TIMEOUT = "x"')
    of_prefect = {
        "PREFECT_API_URL": None,
        "PREFECT_PROFILES_PATH": tmp_path / "profiles.toml",
        "PREFECT_PROFILE": "mine",
        "PREFECT_API_AUTH_STRING": "for:another server",
        "PREFECT_LOGGING_LEVEL": "no level",
        "PREFECT_SERVER_DATABASE_CONNECTION_URL": "postgresql://nowhere",
        "OTEL_PROPAGATORS": "not installed",
    }
    run = start(*NIM, **stray, **of_prefect)
    assert run.result()["computed"] == 5
    assert [line for line in run.err.splitlines()[1:] if not line.startswith("nim: ")] == []
    assert list(stray["TMPDIR"].iterdir()) == []

    with started([*COMMAND, "claims"], **stray) as claims:
        claims.status()
        assert "Traceback" not in claims.err and "nim-" in claims.out
    with started([*COMMAND, "nim", 3, 5, "--figure", "nim.svg"], **stray) as query:
        assert (query.status(), query.err) == (0, "")
    assert b"<svg" in (stray["cwd"] / "nim.svg").read_bytes()


def test_a_program_that_draws_keeps_its_own_plotting_settings(tmp_path):
    (tmp_path / "matplotlibrc").write_text("lines.linewidth: 7")
    script = (
        "import cgtatlas; cgtatlas.draw(cgtatlas.NimPosition([3, 5]), 'nim.png');"
        "import matplotlib as m; print(m.get_backend(), m.rcParams['lines.linewidth'])"
    )
    with started([sys.executable, "-c", script], cwd=tmp_path, MPLBACKEND="pdf") as program:
        assert (program.status(), program.out) == (0, "pdf 7.0\n")


def flow_runs(url):
    return httpx.post(f"{url}/flow_runs/count", trust_env=False).json()


def test_the_server_of_the_active_profile_is_used_and_named(start, stray, prefect_url, tmp_path):
    (tmp_path / "prefect").mkdir()
    (tmp_path / "prefect/profiles.toml").write_text(
        f'active = "lab"\n[profiles.lab]\nPREFECT_API_URL = "{prefect_url}"'
    )
    before = flow_runs(prefect_url)
    run = start(*NIM, **stray, PREFECT_API_URL=None, PREFECT_PROFILES_PATH=None)
    assert run.result()["computed"] == 5
    assert f"Using the Prefect server at {prefect_url} (from the profile 'lab')." in run.err
    assert "WARNING" not in run.err
    assert flow_runs(prefect_url) == before + 1


def test_a_chosen_server_that_is_not_there(start, tmp_path):
    address = f"127.0.0.1:{free_port()}/api"
    run = start(*NIM, "--store", tmp_path, PREFECT_API_URL=f"http://me:secret@{address}")
    assert f"cannot use the Prefect server at http://{address} (from PREFECT_API_URL)" in (
        run.failure()
    )
    assert "secret" not in run.err


PROFILES = 'active = "a"\n[profiles.a]\nPREFECT_API_URL = "http://a"\n[profiles.b]\n'


@pytest.mark.parametrize(
    ("profiles", "env", "url", "note"),
    [
        (PROFILES, {}, "http://a", ""),
        (PROFILES, {"PREFECT_PROFILE": "b"}, None, ""),
        (PROFILES, {"PREFECT_API_URL": "http://c"}, "http://c", ""),
        (PROFILES, {"PREFECT_API_URL": ""}, None, ""),
        (PROFILES, {"PREFECT_PROFILE": "c"}, None, "has no Prefect profile 'c'"),
        ("", {"PREFECT_PROFILE": "local"}, "http://127.0.0.1:4200/api", ""),
        ("[[", {}, None, "cannot be read"),
        ("profiles = 1", {}, None, "cannot be read"),
    ],
)
def test_which_server_is_chosen(monkeypatch, tmp_path, profiles, env, url, note):
    (tmp_path / "profiles.toml").write_text(profiles)
    for name, value in ({"PREFECT_PROFILES_PATH": str(tmp_path / "profiles.toml")} | env).items():
        monkeypatch.setenv(name, value)
    notes = []
    server = chosen_server(notes.append)
    assert (server and server.url) == url
    assert note in "".join(notes) and bool(notes) == bool(note)


def under_ulimit(kilobytes):
    return ["sh", "-c", f'ulimit -v {kilobytes} && exec "$@"', "sh"]


def test_ulimit_refuses_what_cannot_fit_and_lets_the_rest_run(start, tmp_path):
    limited = {"before": under_ulimit(2_000_000), "PREFECT_API_URL": None}
    large = start(
        "run", "sylver", "--max-genus", 36, "--rows-genus", 36, "--store", tmp_path, **limited
    )
    assert large.status() == 2 and "ulimit -v allows 2.0 GB of memory" in large.err
    assert start(*NIM, "--store", tmp_path, **limited).result()["computed"] == 5


def test_a_ulimit_too_low_for_the_libraries_is_named():
    words = [*under_ulimit(150_000), *COMMAND, "octal", "0.77"]
    ended = subprocess.run(words, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (
        1,
        "cgtatlas: ran out of memory: ulimit -v allows 153.6 MB of memory\n",
    )
