"""The visible sheets of an .xlsx workbook, read within fixed bounds."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from mathdice.files.refusals import MAX_UNPACKED, Cause, RosterError
from mathdice.files.sheet import MAX_COLUMNS, Sheet, tidy_rows

_MAX_SHEETS = 50
# Blank rows count here: formatting alone can stretch a sheet far past its last name.
_MAX_EXTENT = 100_000
# Reading time follows the number of XML tags, and a style takes far longer than a cell.
_MAX_TAGS = 750_000
_STYLE_COST = 10
_OTHER_ZIPS = {
    "word/": Cause.DOCUMENT,
    "ppt/": Cause.DOCUMENT,
    "Index/": Cause.OTHER_SPREADSHEET,
    "xl/workbook.bin": Cause.OTHER_SPREADSHEET,
}


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_archive(archive)
        # openpyxl warns of styles and extensions that it drops, and may quote a cell.
        with warnings.catch_warnings(action="ignore"):
            return _read_sheets(data)
    except RosterError:
        raise
    except Exception as error:  # zipfile and openpyxl raise all sorts on a damaged file
        raise RosterError(Cause.UNREADABLE) from error


def _check_archive(archive: ZipFile) -> None:
    parts = archive.namelist()
    for prefix, cause in _OTHER_ZIPS.items():
        if any(part.startswith(prefix) for part in parts):
            raise RosterError(cause)
    _check_size(archive)
    if "mimetype" in parts:
        is_spreadsheet = b"spreadsheet" in archive.read("mimetype")
        raise RosterError(Cause.OTHER_SPREADSHEET if is_spreadsheet else Cause.DOCUMENT)
    if "[Content_Types].xml" not in parts:
        raise RosterError(Cause.ARCHIVE)


def _check_size(archive: ZipFile) -> None:
    """Measure what the parts really unpack to, since their stated sizes may be false."""
    room, tags = MAX_UNPACKED, 0
    for part in archive.infolist():
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others cannot be read a piece at a time
            raise RosterError(Cause.UNREADABLE)
        part.file_size = 2 * MAX_UNPACKED
        with archive.open(part) as stream:
            content = stream.read(room + 1)
        room -= len(content)
        tags += content.count(b"<") * (_STYLE_COST if part.filename == "xl/styles.xml" else 1)
        if room < 0 or tags > _MAX_TAGS:
            raise RosterError(Cause.HUGE_WORKBOOK)


def _read_sheets(data: bytes) -> list[Sheet]:
    reader = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    # Sheets that share one part would multiply the unpacked size.
    parts = [link.target for _, link in reader.parser.find_sheets()]
    if len(parts) > _MAX_SHEETS or len(set(parts)) < len(parts):
        raise RosterError(Cause.HUGE_WORKBOOK)
    reader.read()
    visible = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
    visible.sort(key=lambda sheet: sheet is not reader.wb.active)
    return [
        Sheet(tidy_rows(_filled_rows(sheet, _MAX_EXTENT // len(visible))), sheet.title)
        for sheet in visible
        if isinstance(sheet, ReadOnlyWorksheet)
    ]


def _filled_rows(sheet: ReadOnlyWorksheet, extent: int) -> Iterator[list[str]]:
    if (sheet.max_row or 0) > extent:
        raise RosterError(Cause.HUGE_WORKBOOK)
    sheet.reset_dimensions()  # some exporters claim a single cell
    rows = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)  # type: ignore[misc]
    for number, row in enumerate(rows):
        if number >= extent:
            raise RosterError(Cause.HUGE_WORKBOOK)
        if row.count(None) < len(row):
            yield ["" if value is None else str(value) for value in row]
