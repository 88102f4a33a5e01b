"""The hash that keys and checksums are made of."""

import hashlib
import json


def digest_of(data: object) -> str:
    """SHA-256 of JSON data, whatever the order of its keys. A dataclass counts as its fields."""
    text = json.dumps(data, sort_keys=True, separators=(",", ":"), default=vars)
    return hashlib.sha256(text.encode()).hexdigest()
