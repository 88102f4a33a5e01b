"""What went wrong with a request, in the user's words. Only an `UnreachableError` is retried."""

from collections.abc import Iterator
from contextlib import contextmanager

from boto3.exceptions import S3UploadFailedError
from botocore import exceptions
from botocore.exceptions import BotoCoreError, ClientError

from cgtatlas.base.errors import AtlasError, FatalError, InputError, StoreError
from cgtatlas.store.location import MissingFileError, UnreachableError, UnwritableError

_BROKEN_CONNECTION = (exceptions.ConnectionError, exceptions.HTTPClientError)
_TRANSIENT_STATUSES = (408, 429, 500, 502, 503, 504)
_TRANSIENT_CODES = ("InternalError", "OperationAborted", "RequestTimeout", "SlowDown")
_WRONG_REGION = ("AuthorizationHeaderMalformed", "IllegalLocationConstraintException")
_EXPIRED = ("ExpiredToken", "TokenRefreshRequired")
_KEPT = "finished work is kept"


class RefusedError(StoreError, FatalError):
    """The same request would fail again, until the user changes something."""


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def _unreachable(store: str, cause: str) -> UnreachableError:
    return UnreachableError(f"cannot reach {store} ({cause}). Run again when it is back; {_KEPT}")


def _expired(store: str, cause: str) -> RefusedError:
    return RefusedError(
        f"the credentials for {store} have expired ({cause}). Renew them on every host, restart"
        f" its workers and run again; {_KEPT}"
    )


def _of_answer(error: ClientError, store: str, path: str) -> AtlasError:
    fields, http = error.response.get("Error", {}), error.response.get("ResponseMetadata", {})
    status, code = http.get("HTTPStatusCode"), fields.get("Code") or ""
    cause = _one_line(f"{code or status}: {fields.get('Message') or ''}").rstrip(":.")
    if code == "NoSuchBucket":
        return InputError(f"there is no bucket {store.split('/')[2]}; create it first")
    if code in ("NoSuchKey", "404") and path:
        return MissingFileError(f"{store}/{path} is missing")
    if status in (301, 307) or code in _WRONG_REGION:
        region = http.get("HTTPHeaders", {}).get("x-amz-bucket-region") or fields.get("Region")
        return RefusedError(
            f"{store} is in {f'the region {region}' if region else 'another region'}, or at another"
            f" endpoint ({cause}). Set AWS_REGION, or region= in the address"
        )
    if code in _EXPIRED:
        return _expired(store, cause)
    if code == "RequestTimeTooSkewed":
        return RefusedError(f"{store} refused access; this host's clock is wrong ({cause})")
    if status == 507 or "QuotaExceeded" in code:
        return UnwritableError(
            f"cannot write to {store}: the server is full, or a quota is used up ({cause}). Free"
            f" some space and run again; {_KEPT}"
        )
    if status in (401, 403) or code == "InvalidToken":
        return UnwritableError(
            f"{store} refused access; it is read-only, or the credentials are wrong ({cause})"
        )
    if status in _TRANSIENT_STATUSES or code in _TRANSIENT_CODES:
        return _unreachable(store, cause)
    return RefusedError(f"{store} refused a request for {path or 'its files'} ({cause})")


def _of_client(error: BotoCoreError, store: str) -> AtlasError:
    cause = _one_line(error).rstrip(".")
    # TLS also reports a connection that was cut during its handshake.
    is_bad_tls = isinstance(error, exceptions.SSLError) and "EOF" not in cause
    if isinstance(error, _BROKEN_CONNECTION) and not is_bad_tls:
        return _unreachable(store, cause)
    return RefusedError(f"cannot use {store}: {cause}")


@contextmanager
def naming_failures(store: str, path: str = "") -> Iterator[None]:
    """For a block that makes requests about one file, or with no path about many."""
    try:
        yield
    except (ClientError, S3UploadFailedError) as error:
        answer = error if isinstance(error, ClientError) else error.__context__
        raise _of_answer(answer, store, path) from None
    except BotoCoreError as error:
        raise _of_client(error, store) from None
    except RuntimeError as error:
        # botocore has no class for credentials that state an expiry which has passed.
        if "still expired" not in str(error):
            raise
        raise _expired(store, "their own expiry has passed") from None
