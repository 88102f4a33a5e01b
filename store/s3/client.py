"""A client for one server. Credentials come from each host's own environment."""

import os
import ssl
from collections.abc import Mapping
from typing import Any, NoReturn

import boto3
import botocore.session
from botocore import UNSIGNED
from botocore.config import Config
from botocore.exceptions import ClientError
from botocore.loaders import Loader

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted
from cgtatlas.store.location import REMOTE_READERS

SETTINGS = ("endpoint_override", "region", "scheme")
_MODELS = Loader()
"""Shared by all clients, since parsing the description of S3 is most of the cost of making one."""


def _from_environment(*names: str) -> str | None:
    return next((os.environ[name] for name in names if os.environ.get(name)), None)


def _endpoint(settings: Mapping[str, str]) -> str | None:
    endpoint = settings.get("endpoint_override") or _from_environment(
        "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"
    )
    if endpoint and "://" not in endpoint:
        return f"{settings.get('scheme', 'https')}://{endpoint}"
    return endpoint


def _name_no_region(**event: object) -> NoReturn:
    """botocore follows a redirect that names a region. For any other it asks with HeadBucket,
    which is redirected too, and so on without end.
    """
    raise ClientError({"ResponseMetadata": {"HTTPHeaders": {}}}, "HeadBucket")


def new_client(settings: Mapping[str, str]) -> Any:
    if endpoint := _endpoint(settings):
        # With a custom endpoint, never ask a cloud's metadata service for credentials.
        os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    session = botocore.session.get_session()
    session.register_component("data_loader", _MODELS)
    region = settings.get("region") or _from_environment("AWS_REGION")
    config = Config(
        connect_timeout=5,
        read_timeout=30,
        retries={"mode": "standard"},
        max_pool_connections=2 * REMOTE_READERS,
        # A cluster's proxy is for the web, and would not reach a server of its own.
        proxies={},
        # Many servers refuse Amazon's newer checksums. The signature covers each body anyway.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
        # A public release can be read without credentials.
        signature_version=None if session.get_credentials() else UNSIGNED,
    )
    # boto3 would trust only its own list, and not the system's authorities or SSL_CERT_FILE.
    system = ssl.get_default_verify_paths()
    try:
        client = boto3.Session(botocore_session=session).client(
            "s3",
            endpoint_url=endpoint,
            region_name=region or session.get_config_variable("region") or "us-east-1",
            use_ssl=settings.get("scheme") != "http",
            verify=session.get_config_variable("ca_bundle") or system.cafile or system.capath,
            config=config,
        )
    except ValueError as error:
        raise InputError(f"cannot use the S3 server {quoted(endpoint)}: {error}") from None
    client.meta.events.register("before-call.s3.HeadBucket", _name_no_region)
    return client
