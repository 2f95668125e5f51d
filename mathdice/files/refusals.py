"""The limits on a class list, and why one may be refused."""

from enum import StrEnum

MAX_BYTES, MAX_UNPACKED = 5 * 1024 * 1024, 10 * 1024 * 1024
MAX_ROWS = 2000
MAX_SHEETS = 50


class Cause(StrEnum):
    EMPTY = "the list is empty"
    NO_NAMES = 'no column holds names; put the heading "Name" or "First name" above them'
    NO_PUPILS = "the list holds only staff, deleted or summary rows; export the pupils instead"
    TOO_BIG = f"the file is over {MAX_BYTES >> 20} MB; keep only the names of one class"
    TOO_MANY_ROWS = f"the list has over {MAX_ROWS:,} rows; keep only one class"
    TOO_MANY_SHEETS = f"the workbook has over {MAX_SHEETS} sheets; copy the class's sheet into a new one"
    HUGE_WORKBOOK = "the workbook is too large once unpacked, or its cells reach too far; copy the names"
    LOCKED = "the file has a password, or is not a spreadsheet; save it as .xlsx without one"
    OTHER_SPREADSHEET = ".numbers and .xlsb files cannot be read; export it as .xlsx or CSV"
    DOCUMENT = "PDFs, Word documents and web pages cannot be read; copy the names and paste them"
    PICTURE = "pictures cannot be read; type or paste the names"
    ARCHIVE = "this is a zip archive; unpack it and choose the file that lists the pupils"
    UNREADABLE = "the file is damaged or is not a list; save it again as .xlsx or CSV UTF-8"


class RosterError(ValueError):
    """A refused list. The message is English; pages translate `cause`."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause.value)
        self.cause = cause


def refuse_if(condition: bool, cause: Cause) -> None:
    if condition:
        raise RosterError(cause)
