"""The errors that users are meant to see. Each message names its cause."""


class AtlasError(Exception):
    """A run or a check failed."""


class FatalError(AtlasError):
    """No study of a run can go on, as when its cluster or its store is gone."""


class InputError(AtlasError, ValueError):
    """What the user typed, or wrote in a file, cannot be used."""


class StoreError(AtlasError):
    """A store cannot be read or written, or its content is damaged."""
