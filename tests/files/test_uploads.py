import re
from contextlib import suppress
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from mathdice.files.roster import MAX_BYTES, Cause, RosterError, read_pasted, read_roster, short_names
from mathdice.rules.names import MAX_NAME

SHEET = "xl/worksheets/sheet1.xml"


def firsts(data):
    return [pupil.first for pupil in read_roster(data).columns[0].pupils]


def zipped(parts):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    data = BytesIO()
    book.save(data)
    return data.getvalue()


def understated(archive):
    """The same archive, but its directory says that the last part unpacks to nothing."""
    size_at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:size_at] + bytes(4) + archive[size_at + 4 :]


def edited(part, pattern, replacement):
    with ZipFile(BytesIO(workbook(A=[["Name"], ["Ada"]], B=[]))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts[part], count = re.subn(pattern, replacement, parts[part])
    assert count
    return zipped(parts)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((encoding, "Zoë Łucja Ada") for encoding in ("utf-8", "utf-16", "utf-16-le", "utf-16-be")),
        ("cp1252", "Ada Zoë"),
        ("cp1252", "Hélène Anaïs Iñaki Søren João"),
        ("cp1252", "Iñaki Begoña Lucía Martín Adrián"),
        ("cp1250", "Łucja Michał Paweł Małgorzata"),
        ("cp1250", "Jiří Tomáš Eliška Ondřej"),
        ("cp1254", "Ayşe Çağla Işıl Barış"),
        ("cp1255", "נועה דוד יוסף"),
        ("cp874", "สมชาย มาลี วิชัย"),
        ("cp932", "美咲 太郎 さくら"),
        ("cp949", "김민준 이서연 박지호"),
        ("gbk", "王芳 李明 张伟 刘洋"),
        ("cp1251", "Анна Борис Вера"),
        ("cp1253", "Μαρία Γιώργος Ελένη"),
        ("cp1256", "محمد فاطمة ليلى"),
    ],
)
def test_encodings(encoding, names):
    assert firsts("\r\n".join(["Name", *names.split()]).encode(encoding)) == names.split()


def test_a_workbook_leads_with_its_headed_sheet_and_offers_the_other_visible_ones():
    data = workbook(
        Cover=[["Welcome"]],
        Hidden=[["Name"], ["Old"]],
        Robins=[["Class 2B"], [], [None, "Name", "Born"], [None, "Lind, Ada", date(2019, 2, 1)]],
        Wrens=[["Name"], ["Ben"]],
    )
    offered = [(column.heading, column.pupils[0].first) for column in read_roster(data).columns]
    assert offered == [("Name", "Ada"), ("Wrens: Name", "Ben"), ("Cover", "Welcome")]


def test_a_workbook_that_claims_one_cell_is_read_in_full():
    assert firsts(edited(SHEET, "A1:A2", "A1")) == ["Ada"]


def test_two_thousand_rows_are_read_and_blank_ones_do_not_count():
    assert len(firsts(b"Name,Age\n" + b"Ada,6\n,\n" * 2000)) == 2000


REFUSED = {
    "nothing": (b"", Cause.EMPTY),
    "header-only": (b"First name,Last name\n", Cause.EMPTY),
    "numbers": (b"1,2\n3,4", Cause.NO_NAMES),
    "big": (b"a" * (MAX_BYTES + 1), Cause.TOO_BIG),
    "long": (b"Ada\n" * 2001, Cause.TOO_MANY_ROWS),
    "long-line": (b"Ada, " * 2001, Cause.TOO_MANY_ROWS),
    "long-sheet": (workbook(A=[["Ada"]] * 2001), Cause.TOO_MANY_ROWS),
    "unpacks-hugely": (edited(SHEET, "<sheetData>", "<sheetData>" + " " * 11_000_000), Cause.HUGE_WORKBOOK),
    "hides-its-size": (understated(zipped({SHEET: " " * 11_000_000})), Cause.HUGE_WORKBOOK),
    "many-cells": (edited(SHEET, "</row>", "<c/>" * 400_000 + "</row>"), Cause.HUGE_WORKBOOK),
    "many-styles": (
        edited("xl/styles.xml", "</cellXfs>", "<xf/>" * 80_000 + "</cellXfs>"),
        Cause.HUGE_WORKBOOK,
    ),
    "claims-huge": (edited(SHEET, "A1:A2", "A1:XFD1048576"), Cause.HUGE_WORKBOOK),
    "far-row": (edited(SHEET, 'row r="2"', 'row r="2000000000"'), Cause.HUGE_WORKBOOK),
    "shared-part": (edited("xl/_rels/workbook.xml.rels", "sheet2", "sheet1"), Cause.HUGE_WORKBOOK),
    "entity": (edited(SHEET, "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), Cause.UNREADABLE),
    "cut-off": (workbook(A=[["Ada"]])[:-100], Cause.UNREADABLE),
    "binary": (bytes(range(256)) * 4, Cause.UNREADABLE),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Cause.OLD_OR_LOCKED),
    "ods": (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), Cause.OTHER_SPREADSHEET),
    "numbers-app": (zipped({"Index/Document.iwa": ""}), Cause.OTHER_SPREADSHEET),
    "docx": (zipped({"word/document.xml": ""}), Cause.DOCUMENT),
    "pdf": (b"%PDF-1.7\nAda", Cause.DOCUMENT),
    "html-named-xls": (b"<html><table><tr><td>Ada", Cause.DOCUMENT),
    "png": (b"\x89PNG\r\n", Cause.PICTURE),
    "jpeg": (b"\xff\xd8\xff\xe0", Cause.PICTURE),
    "zip": (zipped({"users.csv": "Ada"}), Cause.ARCHIVE),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusal(data, cause):
    with pytest.raises(RosterError) as refusal:
        read_roster(data)
    assert refusal.value.cause is cause


def test_pasted_text_is_measured_in_bytes_too():
    with pytest.raises(RosterError) as refusal:
        read_pasted("é" * (MAX_BYTES // 2 + 1))
    assert refusal.value.cause is Cause.TOO_BIG


WORDS = [
    "Staff",
    "Exit date",
    "Name",
    "Surname",
    "First",
    "Student",
    "Role",
    "ID",
    "Ada",
    "LIND",
    "1.",
    "(x)",
    " and ",
    " Jr",
]
TEXTS = st.lists(st.sampled_from([*WORDS, *',,;\t\n\n\n"  ،\0']) | st.text(max_size=2), max_size=30).map(
    "".join
)
BOOK = workbook(A=[["Name"], ["Ada"]])
DAMAGED = st.builds(
    lambda at, junk: BOOK[:at] + junk + BOOK[at + 1 :], st.integers(0, len(BOOK)), st.binary()
)


@given(TEXTS | TEXTS.map(str.encode) | st.binary() | DAMAGED)
def test_any_input_gives_usable_names_or_a_refusal(given_list):
    with suppress(RosterError):
        roster = read_pasted(given_list) if isinstance(given_list, str) else read_roster(given_list)
        assert 1 <= len(roster.columns) <= 8
        for column in roster.columns:
            assert all(0 < len(short.name) <= MAX_NAME for short in short_names(column.pupils))
