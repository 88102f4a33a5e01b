"""How long a run waits for its cluster, and how often it says so."""

import math
import os
from dataclasses import dataclass

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted

VARIABLE = "CGTATLAS_PATIENCE"
_DEFAULT_SECONDS = 300.0


@dataclass(frozen=True)
class Patience:
    seconds: float = _DEFAULT_SECONDS
    """For a scheduler that does not answer, and for a cluster where no worker can work."""
    for_replacements: float = math.inf
    """For a cluster that has lost all its workers. A pre-empted job may queue for hours."""

    @classmethod
    def of_user(cls) -> "Patience":
        if not (text := os.environ.get(VARIABLE)):
            return cls()
        try:
            seconds = float(text)
        except ValueError:
            seconds = math.nan
        if not seconds >= 1:
            raise InputError(f"{VARIABLE} must be 1 or more seconds, not {quoted(text)}")
        return cls(seconds, seconds)

    @property
    def silence(self) -> float:
        """A process that sends nothing for this long is taken to be frozen or cut off."""
        return max(2.0, min(self.seconds, _DEFAULT_SECONDS) / 10)

    @property
    def first_reminder(self) -> float:
        return 2 * self.silence


@dataclass
class Reminder:
    """Due each time that a wait has doubled, so that a day's wait takes a dozen lines."""

    due_at: float

    def is_due(self, waited: float) -> bool:
        if waited < self.due_at:
            return False
        self.due_at = 2 * waited
        return True
