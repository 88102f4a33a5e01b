"""How much work a campaign gives to one shard."""

SHARD_LEVEL = 24
"""Questions below this level are too small for a shard, and are left to a survey."""
CHECKPOINT_LEVEL = 26


def survey_steps(level_had: int, is_root: bool) -> int:
    """A position's first shard also runs the whole solver on it, for this long."""
    return 0 if level_had >= SHARD_LEVEL else 2 ** (SHARD_LEVEL + 2 * is_root)


def allowance(level_had: int, level: int, is_root: bool) -> int:
    return int(2**level - 2**level_had + survey_steps(level_had, is_root))
