"""Why a class list was refused, and what to do instead."""

from flask_babel import lazy_gettext

from mathdice.files.refusals import MAX_BYTES, MAX_ROWS, MAX_SHEETS, Cause

REFUSALS = {
    Cause.EMPTY: lazy_gettext("There are no names in this list."),
    Cause.NO_NAMES: lazy_gettext("No column holds names. Put the heading “Name” above them."),
    Cause.NO_PUPILS: lazy_gettext(
        "This list holds only staff, deleted or summary rows. Export the children instead."
    ),
    Cause.TOO_BIG: lazy_gettext(
        "This list is over %(most)d MB. Keep only the names of one class.", most=MAX_BYTES >> 20
    ),
    Cause.TOO_MANY_ROWS: lazy_gettext(
        "This list has over %(most)d rows. Keep only one class.", most=MAX_ROWS
    ),
    Cause.TOO_MANY_SHEETS: lazy_gettext(
        "This workbook has over %(most)d sheets. Copy the class’s sheet into a new one.", most=MAX_SHEETS
    ),
    Cause.HUGE_WORKBOOK: lazy_gettext(
        "This workbook is too large once unpacked, or its cells reach too far. Copy the names and paste them."
    ),
    Cause.LOCKED: lazy_gettext(
        "This file has a password, or is not a spreadsheet. Save it as .xlsx without one, or paste the names."
    ),
    Cause.OTHER_SPREADSHEET: lazy_gettext(
        "This kind of spreadsheet cannot be read. Export it as .xlsx or CSV."
    ),
    Cause.DOCUMENT: lazy_gettext(
        "PDFs, Word documents and web pages cannot be read. Copy the names and paste them."
    ),
    Cause.PICTURE: lazy_gettext("Pictures cannot be read. Type or paste the names."),
    Cause.ARCHIVE: lazy_gettext(
        "This is a zip archive. Unpack it and choose the file that lists the children."
    ),
    Cause.UNREADABLE: lazy_gettext(
        "This file is damaged or is not a list. Save it again as .xlsx or CSV UTF-8."
    ),
}
