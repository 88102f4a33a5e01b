"""The services of deploy/compose.yaml, so that each trial also runs that file's own commands."""

import re
import secrets

import yaml

from benchmarks.cluster.network import ROOT

DEPLOY = ROOT / "deploy"


class Compose:
    def __init__(self) -> None:
        self._file = yaml.safe_load((DEPLOY / "compose.yaml").read_text())
        self._password = secrets.token_hex(24)

    def _placed(self, text: str, workers: int = 1) -> str:
        """With the variables filled in, and the volumes on the host's own disk."""
        text = re.sub(r"\$\{S3_PASSWORD.*?\}", self._password, text)
        text = re.sub(r"\$\{WORKERS.*?\}", str(workers), text)
        text = re.sub(r"(?<!\w)/(tls|data)\b", r"/tmp/\1", text)
        return text.replace("/opt/deploy", str(DEPLOY))

    def command(self, service: str, workers: int = 1) -> list[str]:
        return [self._placed(word, workers) for word in self._file["services"][service]["command"]]

    def health_check(self, service: str) -> list[str]:
        _, *words = self._file["services"][service]["healthcheck"]["test"]
        return list(map(self._placed, words))

    def environment(self, service: str) -> dict[str, str]:
        settings = self._file["services"][service]["environment"]
        return {name: self._placed(value) for name, value in settings.items()}
