"""The steps of the study."""

from cgtatlas.flows.study import Step
from cgtatlas.schemas.octal import CHECKPOINTS, HISTOGRAMS, SEQUENCES, SURVEY, UNSETTLED

SEGMENT = Step("cgtatlas.octal.segments:compute", SEQUENCES, name="octal.segment")
ORIGIN = Step("cgtatlas.octal.intervals:origin", name="octal.origin")
SCOUT = Step("cgtatlas.octal.intervals:scout", name="octal.scout")
INTERVAL = Step("cgtatlas.octal.intervals:interval", name="octal.interval")
KEEP = Step("cgtatlas.octal.intervals:keep", SEQUENCES, name="octal.keep")
DESCRIBE = Step(
    "cgtatlas.octal.survey:describe", (SURVEY, HISTOGRAMS, CHECKPOINTS), name="octal.describe"
)
GATHER = Step(
    "cgtatlas.octal.survey:gather",
    (SURVEY, HISTOGRAMS, CHECKPOINTS, UNSETTLED),
    name="octal.gather",
)

OF_SEQUENCES = (SEGMENT, ORIGIN, SCOUT, INTERVAL, KEEP)
