"""The limits on a class list, and why one may be refused."""

from enum import StrEnum

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED = 10 * 1024 * 1024
MAX_ROWS = 2000


class Cause(StrEnum):
    EMPTY = "empty"
    NO_NAMES = "no_names"
    NO_PUPILS = "no_pupils"
    TOO_BIG = "too_big"
    TOO_MANY_ROWS = "too_many_rows"
    HUGE_WORKBOOK = "huge_workbook"
    OLD_OR_LOCKED = "old_or_locked"
    OTHER_SPREADSHEET = "other_spreadsheet"
    DOCUMENT = "document"
    PICTURE = "picture"
    ARCHIVE = "archive"
    UNREADABLE = "unreadable"


_MESSAGES = {
    Cause.EMPTY: "the list is empty",
    Cause.NO_NAMES: 'no column holds names; put the heading "Name" or "First name" above them',
    Cause.NO_PUPILS: "the list holds only staff, deleted or summary rows; export the pupils instead",
    Cause.TOO_BIG: f"the file is over {MAX_BYTES >> 20} MB; keep only the names of one class",
    Cause.TOO_MANY_ROWS: f"the list has over {MAX_ROWS:,} rows; keep only one class",
    Cause.HUGE_WORKBOOK: "the workbook is too large once unpacked; copy the names into a new one",
    Cause.OLD_OR_LOCKED: (
        "this is an old Office file (.xls, .doc) or has a password; "
        "save it as .xlsx or CSV without a password, or paste the names"
    ),
    Cause.OTHER_SPREADSHEET: ".ods, .numbers and .xlsb files cannot be read; export it as .xlsx or CSV",
    Cause.DOCUMENT: "PDFs, Word documents and web pages cannot be read; copy the names and paste them",
    Cause.PICTURE: "pictures cannot be read; type or paste the names",
    Cause.ARCHIVE: "this is a zip archive; unpack it and choose the file that lists the pupils",
    Cause.UNREADABLE: "the file is damaged or is not a list; save it again as .xlsx or CSV UTF-8",
}


class RosterError(ValueError):
    """A refused list. The message is English; pages translate `cause`."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(_MESSAGES[cause])
        self.cause = cause
