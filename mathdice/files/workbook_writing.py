"""Writing .xlsx as a stream. XlsxWriter and openpyxl are far slower, and send nothing until they finish."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from io import BytesIO
from itertools import chain, count, islice
from string import ascii_uppercase
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from mathdice.files.spreadsheets import Cell, Rows

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_SHEET_ROWS = 1_048_576  # Excel's limit
_ROWS_AT_A_GO = 100
_DAY_ZERO, _DAY = datetime(1899, 12, 30, tzinfo=UTC), timedelta(1)
# What XML cannot hold is written as _x0001_, so text that looks like that is escaped too.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _LINKS = f"{_SCHEMAS}/spreadsheetml/2006/main", f"{_SCHEMAS}/officeDocument/2006/relationships"
_SHEET_START = (
    f'{_XML}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
    '<cols><col min="1" max="26" width="20" customWidth="1"/></cols><sheetData>'
)
# A cell's style is 0 for plain, 1 for a time and 2 for a heading.
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}">'
    '<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>'
    '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


class _Outlet(BytesIO):
    def tell(self) -> int:
        raise OSError("What has been sent cannot be changed")  # so ZipFile never goes back

    def take(self) -> bytes:
        piece = self.getvalue()
        self.seek(0)
        self.truncate()
        return piece


def write_workbook(sheets: Mapping[str, Rows]) -> Iterator[bytes]:
    """In pieces. Each sheet's first row is its headings, 26 at most."""
    outlet, names = _Outlet(), []
    with ZipFile(outlet, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name, rows in _fitted(sheets):
            names.append(name)
            with book.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as part:
                lines = _sheet(rows)
                while text := "".join(islice(lines, _ROWS_AT_A_GO)):
                    part.write(text.encode())
                    if piece := outlet.take():
                        yield piece
        for path, text in _other_parts(names).items():
            book.writestr(path, _XML + text)
    yield outlet.take()


def _fitted(sheets: Mapping[str, Rows]) -> Iterator[tuple[str, Rows]]:
    """Rows that do not fit go on in a further sheet."""
    for name, rows in sheets.items():
        rest = iter(rows)
        headings = next(rest)
        yield name, chain([headings], islice(rest, _SHEET_ROWS - 1))
        for number, first in zip(count(2), rest):
            yield f"{name} {number}", chain([headings, first], islice(rest, _SHEET_ROWS - 2))


def _sheet(rows: Rows) -> Iterator[str]:
    content = lru_cache(4096)(_content)  # most cells repeat
    yield _SHEET_START
    for number, row in enumerate(rows, 1):
        after_column = f'{number}" s="2"' if number == 1 else f'{number}"'
        cells = [
            f'<c r="{ascii_uppercase[column]}{after_column}{content(cell)}</c>'
            for column, cell in enumerate(row)
            if cell or cell == 0
        ]
        yield f'<row r="{number}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _content(cell: Cell) -> str:
    if isinstance(cell, str):
        text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(cell))
        kept = ' xml:space="preserve"' if text != text.strip() else ""
        return f' t="inlineStr"><is><t{kept}>{text}</t></is>'
    if isinstance(cell, datetime):  # as its own clock read, for a workbook has no time zones
        return f' s="1"><v>{(cell.replace(tzinfo=UTC) - _DAY_ZERO) / _DAY}</v>'
    return f"><v>{cell}</v>"


def _other_parts(names: Sequence[str]) -> dict[str, str]:
    parts = {f"worksheets/sheet{n}.xml": "worksheet" for n in range(1, len(names) + 1)}
    parts["styles.xml"] = "styles"
    sheets = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1)
    )
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{MEDIA_TYPE.removesuffix("sheet")}{kind}+xml"/>'
        for path, kind in {**parts, "workbook.xml": "sheet.main"}.items()
    )
    return {
        "xl/styles.xml": _STYLES,
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "_rels/.rels": _relationships({"xl/workbook.xml": "officeDocument"}),
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
    }


def _relationships(parts: Mapping[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{n}" Type="{_LINKS}/{kind}" Target="{path}"/>'
        for n, (path, kind) in enumerate(parts.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
