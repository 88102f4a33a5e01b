"""Values as rows of `octal_sequences`."""

import numpy as np
import pyarrow as pa

from cgtatlas.kernels.octal.state import Values
from cgtatlas.schemas.octal import SEQUENCES

_RUN = 4096


def runs_of(code: str, start: int, values: Values) -> pa.Table:
    firsts = np.arange(0, len(values), _RUN)
    bounds = np.append(firsts, len(values)).astype(np.int32)
    return SEQUENCES.from_columns(
        {
            "standard_code": [code] * len(firsts),
            "first_heap": start + firsts,
            "grundy_values": pa.ListArray.from_arrays(bounds, values.astype(np.int32)),
        }
    )
