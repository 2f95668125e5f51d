import csv
import io

from openpyxl import load_workbook

from mathdice.files import spreadsheets
from mathdice.files.spreadsheets import write_csv, write_workbook

RISKY = ["=1+1", "+Ada", "-Ben", "@Cy", " =A1", "\tDev", "＝A1", "3/4", "1-2"]
PLAIN = ["1+4", "5 or 1+4", "1 5 4", "Zoë", 'Mary-Jo "MJ", B', "<r>&</r>", "http://example.test", "5\n4"]


def workbook(rows):
    file = io.BytesIO()
    write_workbook(file, {"Rows": rows})
    return load_workbook(file)


def test_csv_marks_only_what_a_spreadsheet_would_not_leave_as_text():
    rows = [RISKY, PLAIN] * 500  # several pieces
    read = list(csv.reader(io.StringIO(b"".join(write_csv(rows)).decode(), newline="")))
    assert read == [[f"'{text}" for text in RISKY], PLAIN] * 500


def test_a_workbook_holds_text_as_text():
    cells = workbook([["heading"], RISKY + PLAIN])["Rows"][2]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in RISKY + PLAIN]


def test_rows_that_do_not_fit_go_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr(spreadsheets, "_SHEET_ROWS", 3)
    book = workbook([["n"], [1], [2], [3]])
    assert [list(sheet.values) for sheet in book] == [[("n",), (1,), (2,)], [("n",), (3,)]]


def test_a_formula_after_a_semicolon_and_leading_zeros_stay_text():
    assert b"".join(write_csv([["A;=1+1;", "007", "5"]])) == b"A;'=1+1;,'007,5\r\n"
