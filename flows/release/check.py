"""Is a release still what was published?"""

from collections.abc import Mapping

from cgtatlas.base.advance import Advance
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.release_record import RECORD, SUMS, ReleaseRecord, sums_text


def file_problems(
    location: Location, files: Mapping[str, Checksum], advance: Advance
) -> dict[str, str]:
    problems = {}
    for done, (path, expected) in enumerate(files.items(), 1):
        if problem := location.problem(path, expected):
            problems[path] = problem
        advance("checking the release", done, len(files))
    return problems


def release_problems(location: Location, advance: Advance = lambda *_: None) -> dict[str, str]:
    """The problem with each file that has one. Files that were added since are the user's."""
    try:
        files = dict(ReleaseRecord.read(location).files)
    except MissingFileError:
        return {RECORD: "missing"}
    except DamagedFileError as error:
        return {RECORD: error.problem}
    problems = file_problems(location, files, advance)
    files[RECORD] = Checksum.of_bytes(location.read(RECORD))
    sums = {SUMS: Checksum.of_bytes(sums_text(files))}
    return problems | file_problems(location, sums, lambda *_: None)
