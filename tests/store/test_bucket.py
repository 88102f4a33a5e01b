"""Requests to S3, and what each kind of failure says and leaves behind."""

import io
import random
import signal
import ssl
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import trustme

from cgtatlas import InputError, StoreError
from cgtatlas.store import bucket as bucket_module
from cgtatlas.store.address import open_location
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.location import MissingFileError, UnreachableError
from cgtatlas.store.lock import exclusive
from cgtatlas.store.overlay import Overlay
from cgtatlas.store.s3.download import HEAD_BYTES
from cgtatlas.store.shards import StoredShards
from tests.processes.relay import s3_error

PART = 5 * 2**20
LARGE = random.Random(1).randbytes(2 * PART + 1)


@pytest.fixture
def bucket(s3):
    return s3.new_bucket()


@pytest.fixture
def location(s3, bucket, relay, cache, monkeypatch):
    monkeypatch.setattr(bucket_module, "PART_BYTES", PART)
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    return open_location(s3.url(bucket, port=relay.port))


def open_uploads(s3, bucket):
    found = s3.client.list_multipart_uploads(Bucket=bucket).get("Uploads", [])
    return [upload["Key"] for upload in found]


def write_through_a_file(location, path, content):
    with location.writing(path) as temporary:
        temporary.write_bytes(content)


@pytest.mark.parametrize("content", [b"", b"x"])
def test_a_small_file_takes_one_request_each_way(location, bucket, relay, content):
    location.write("a", content)
    write_through_a_file(location, "b", content)
    assert location.read("a") == content
    with location.open("b") as file:
        assert (file.read(), file.seek(0, io.SEEK_END)) == (content, len(content))
    assert location.exists("b")
    steps = ["PUT a", "PUT b", "GET a", "GET b", "GET b"]
    assert relay.all_requests == [step.replace(" ", f" /{bucket}/atlas/") for step in steps]


def test_a_large_file_goes_in_parts_and_reads_at_any_place(location, relay, cache):
    location.write("large", LARGE)
    assert sum("partNumber" in request for request in relay.all_requests) == 3
    assert list(cache.glob("uploads/*")) == []
    with location.open("large") as file:
        for start in (0, HEAD_BYTES - 5, HEAD_BYTES, len(LARGE) - 5, len(LARGE)):
            for size in (0, 5, 10, -1):
                file.seek(start)
                assert file.read(size) == LARGE[start:][: size if size >= 0 else None]


def test_a_refused_part_leaves_the_old_object_and_no_upload(location, s3, bucket, relay):
    location.write("large", b"old")
    relay.answer = lambda request: "partNumber=2" in request and s3_error(507, "XMinioStorageFull")
    with pytest.raises(StoreError, match="the server is full"):
        location.write("large", LARGE)
    assert (location.read("large"), open_uploads(s3, bucket)) == (b"old", [])


def test_ctrl_c_during_an_upload_leaves_no_object_and_no_upload(location, s3, bucket, relay):
    handled = threading.Event()

    def interrupt(number, frame):
        handled.set()
        raise KeyboardInterrupt

    def answer(request):
        if "partNumber=2" in request:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            handled.wait()

    relay.answer = answer
    earlier = signal.signal(signal.SIGINT, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            location.write("large", LARGE)
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert (location.list(), open_uploads(s3, bucket)) == ({}, [])


def test_the_next_writer_aborts_a_killed_workers_upload_and_no_other(location, s3, bucket):
    others = ["atlas/notes.txt", "atlas2/shards/nim/a.npy"]
    for key in ["atlas/shards/nim/a.npy", *others]:
        s3.client.create_multipart_upload(Bucket=bucket, Key=key)
    with exclusive(location):
        assert sorted(open_uploads(s3, bucket)) == others


def test_a_terabyte_has_no_more_parts_than_s3_allows(location):
    sizes = []

    def refuse(params, **_):
        sizes.append(len(params["Body"]))
        raise ZeroDivisionError

    location._client.meta.events.register("provide-client-params.s3.UploadPart", refuse)
    with (
        pytest.raises(ZeroDivisionError),
        location.writing("huge") as temporary,
        temporary.open("wb") as sparse,
    ):
        sparse.truncate(10**12)
    assert 10**12 / max(sizes) <= 10_000


def test_a_download_goes_on_where_its_connection_broke(location, relay):
    location.write("large", LARGE)
    relay.longest_answer = len(LARGE) // 2
    assert location.checksum("large") == Checksum.of_bytes(LARGE)
    assert len(relay.requests) > 1
    relay.longest_answer = 2**17
    with pytest.raises(UnreachableError):
        location.read("large")


OPERATIONS = {
    "read": lambda location: location.read("a"),
    "open": lambda location: location.open("a"),
    "exists": lambda location: location.exists("a"),
    "list": lambda location: location.list(),
    "fetch": lambda location: location.local_copy("a", "0" * 64),
    "write": lambda location: location.write("a", b"x"),
    "upload": lambda location: write_through_a_file(location, "a", b"x"),
    "copy": lambda location: location.copy("a", "b"),
    "remove": lambda location: location.remove("a"),
}


@pytest.mark.parametrize(
    ("answer", "words", "is_transient"),
    [
        (s3_error(301, "PermanentRedirect"), "is in another region", False),
        (s3_error(400, "AuthorizationHeaderMalformed", Region="eu-west-1"), "eu-west-1", False),
        (s3_error(400, "ExpiredToken"), "credentials .* have expired", False),
        (s3_error(507, "XMinioStorageFull"), "the server is full", False),
        (s3_error(507, ""), "the server is full", False),
        (s3_error(403, "QuotaExceeded"), "a quota is used up", False),
        (s3_error(403, "AccessDenied"), "refused access; it is read-only", False),
        (s3_error(403, "RequestTimeTooSkewed"), "clock is wrong", False),
        (s3_error(501, "NotImplemented"), "refused a request .*NotImplemented", False),
        (s3_error(503, "SlowDown"), "cannot reach", True),
        (s3_error(502, ""), "cannot reach", True),
    ],
    ids=lambda value: value[9:12].decode() if isinstance(value, bytes) else None,
)
def test_each_refusal_has_its_own_message(location, relay, answer, words, is_transient):
    from cgtatlas.flows.atlas import _is_transient

    relay.answer = lambda request: answer
    for name, operation in OPERATIONS.items():
        with pytest.raises(StoreError, match=words) as failure:
            operation(location)
        assert ("when it is back" in str(failure.value)) == is_transient, name
        assert _is_transient(None, None, SimpleNamespace(data=failure.value)) == is_transient


def test_only_a_transient_refusal_is_sent_again(location, relay, monkeypatch):
    monkeypatch.delenv("AWS_MAX_ATTEMPTS")
    answers = [s3_error(503, "SlowDown"), None, s3_error(507, ""), None]
    relay.answer = lambda request: answers.pop(0)
    location.write("a", b"x")
    with pytest.raises(StoreError, match="full"):
        location.write("a", b"y")
    assert location.read("a") == b"x"


def test_credentials_past_their_own_expiry(location, monkeypatch):
    monkeypatch.setenv("AWS_CREDENTIAL_EXPIRATION", "2001-01-01T00:00:00Z")
    with pytest.raises(StoreError, match="have expired"):
        location.list()


@pytest.mark.parametrize("name", ["read", "open", "fetch", "copy"])
def test_a_missing_file_is_called_missing(location, relay, tmp_path, name):
    # So SeaweedFS answers a copy.
    relay.answer = lambda request: request.startswith("PUT") and s3_error(400, "InvalidArgument")
    for place in (location, open_location(tmp_path)):
        with pytest.raises(MissingFileError, match="/a is missing"), OPERATIONS[name](place):
            pass


def test_a_missing_bucket_is_no_missing_file(s3, cache):
    for operation in OPERATIONS.values():
        with pytest.raises(InputError, match="no bucket absent"):
            operation(open_location(s3.url("absent")))


def test_the_folder_marks_of_earlier_releases_are_no_files(location, s3, bucket):
    for key in ("atlas/", "atlas/shards/", "atlas/shards/a"):
        s3.client.put_object(Bucket=bucket, Key=key, Body=b"")
    assert (location.list(), location.folders()) == ({"shards/a": 0}, {"shards"})


def test_an_address_with_a_scheme_of_its_own_and_no_proxy(s3, bucket, relay, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{relay.port}")
    monkeypatch.setenv("no_proxy", "")
    location = open_location(f"s3://{bucket}?endpoint_override=127.0.0.1:{s3.port}&scheme=http")
    location.write("a", b"x")
    assert (location.list(), relay.all_requests) == ({"a": 1}, [])


def test_a_private_authority_is_trusted_once_ssl_cert_file_names_it(tmp_path, monkeypatch):
    class OneByte(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 1\r\n\r\nx")

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    with HTTPServer(("127.0.0.1", 0), OneByte) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        url = f"s3://bucket?endpoint_override=https://127.0.0.1:{server.server_port}"
        with pytest.raises(StoreError, match=r"cannot use .*CERTIFICATE_VERIFY_FAILED"):
            open_location(url).read("a")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert open_location(url).read("a") == b"x"
        server.shutdown()


def test_planning_again_reads_only_the_manifests_that_have_changed(location, relay, build):
    on_disk = open_location(build("sylver", max_genus=2).store)
    for path in on_disk.list("shards"):
        location.write(path, on_disk.read(path))
    manifests = StoredShards(location, "sylver").manifests()
    changed = replace(manifests[min(manifests)], cpu_seconds=99)
    changed.write(open_location(location.url))
    relay.requests.clear()
    assert StoredShards(Overlay(location), "sylver").manifests() == manifests | {
        changed.key: changed
    }
    assert sum(".json" in request for request in relay.requests) == 1


def test_an_outage_in_an_upload_reaches_the_driver_as_an_outage(s3, relay, build):
    def cut_at_a_table(request):
        if request.startswith("PUT") and ".parquet" in request:
            raise ConnectionError

    relay.answer = cut_at_a_table
    with pytest.raises(UnreachableError, match=r"^cannot reach s3://"):
        build("hydra_exact", s3.url(s3.new_bucket(), port=relay.port))
