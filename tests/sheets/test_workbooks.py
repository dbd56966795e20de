"""Files that LibreOffice saved, and workbooks as other programs write them."""

import io
import shutil
from datetime import date, datetime, time
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

import daybreak
from daybreak.model import limits

SAVED = Path(__file__).with_name("saved")
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def taken_from(make_pack):
    def load(name):
        pack = make_pack("copy", f"change: {{tables: {{foods: {{from: {name}}}}}}}", extends=[str(SAVED)])
        shutil.copy(SAVED / name, pack)
        return daybreak.load(pack)

    return load


@pytest.mark.parametrize(
    "name", ["foods.xlsx", "exported.xlsx", *sorted(p.name for p in SAVED.glob("*.csv"))]
)
def test_what_libreoffice_saved_is_the_same_table(taken_from, cells, name):
    rules = taken_from(name)
    assert (cells(rules), rules.warnings) == (cells(daybreak.load(SAVED)), [])


def test_libreoffice_made_no_formula_of_what_daybreak_wrote():
    found = [cell for row in load_workbook(SAVED / "exported.xlsx").active for cell in row]
    assert "'=1+1" in [cell.value for cell in found] and "f" not in [cell.data_type for cell in found]


def test_error_values_are_told_with_their_sheet_and_cell(taken_from):
    with pytest.raises(daybreak.PackError) as caught:
        taken_from("broken.xlsx")
    assert "broken.xlsx:Second draft!C5: error: This holds the error value `#DIV/0!`" in str(caught.value)
    told = [problem.to_json() for problem in caught.value.problems]
    assert [(p["sheet"], p["cell"]) for p in told] == [("Second draft", cell) for cell in ("C5", "C6", "H8")]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_sheets(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def with_cell(value, pattern=None):
    book = with_sheets(Foods=[["name", "x"], [1, value]])
    if pattern:
        book["Foods"]["B2"].number_format = pattern
    return saved(book)


def edited(data, old, new, part=SHEET):
    with ZipFile(io.BytesIO(data)) as source, ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as copy:
        assert old in source.read(part)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return file.getvalue()


@pytest.mark.parametrize(
    ("type", "value", "pattern", "expected"),
    [
        ("number", 0.1 + 0.2, None, "0.3"),
        ("number", 100.1 - 100, None, "0.1"),
        ("number", 1.125, "0", "1.125"),
        ("number", 1e-7, None, "0.0000001"),
        ("number", 0.07, "0%", "0.07"),
        ("number", 7, '0"%"', "7"),
        ("whole", 1.1 * 100, None, "110"),
        ("whole", 1e17, None, "100000000000000000"),
        ("whole", "1,250", None, "1250"),
        ("text", 0.07, "0%", '"7%"'),
        ("text", date(2026, 3, 1), None, '"2026-03-01"'),
        ("text", "a_x000D_\nb", None, '"a\\nb"'),
        ("switch", True, None, "true"),
        ("time", time(18, 30), None, "6:30 PM"),
        ("duration", 26 / 24, "[h]:mm", "1d2h"),
        ("duration", datetime(1900, 1, 1, 2), "h:mm", "1d2h"),
        ("duration", 1.5 / 86400, "mm:ss.0", "1.5s"),
        ("duration", 70, "h:mm", "70d"),
        ("list of whole", 5, None, "[5]"),
    ],
)
def test_a_cell(read, type, value, pattern, expected):
    assert read(with_cell(value, pattern), f"x: {type}", "foods.xlsx") == {"1": [expected]}


def test_a_date_is_no_number(mistakes):
    [mistake] = mistakes(with_cell(date(2026, 1, 2)), "x: number", "foods.xlsx")
    assert mistake.startswith("foods.xlsx:Foods!B2 `2026-01-02` is a date.")


@pytest.mark.parametrize("stand_in", [b"", b"<v>0</v>"])
def test_a_formula_that_was_never_worked_out_does_not_take_the_default(mistakes, stand_in):
    data = edited(with_cell("=1+1"), b"</f>", b"</f>" + stand_in)
    [mistake] = mistakes(data, "x: {default: 3}", "foods.xlsx")
    assert mistake.startswith("foods.xlsx:Foods!B2 This formula was never worked out")


def test_which_sheet(read, mistakes):
    easy, hard, notes = [["name", "hunger"], ["a", 1]], [["name", "hunger"], ["a", 2]], [["Ask Zoë"]]
    both = saved(with_sheets(Notes=notes, Easy=easy, Hard=hard))
    assert read(both, name="foods.xlsx", more="sheet: hard") == {"a": ["2"]}
    assert "Say with `sheet:` which" in mistakes(both, name="foods.xlsx")[0]
    assert "Did you mean `Hard`?" in mistakes(both, name="foods.xlsx", more="sheet: Herd")[0]
    hidden = with_sheets(Easy=easy, Hard=hard)
    hidden["Easy"].sheet_state, hidden.active = "hidden", 1
    for book in (with_sheets(Notes=notes, Hard=hard), with_sheets(Easy=easy, Foods=hard), hidden):
        assert read(saved(book), name="foods.XLSX") == {"a": ["2"]}
    assert "Only a workbook has sheets" in mistakes("name,hunger", more="sheet: Hard")[0]


def test_a_stated_size_that_is_wrong_and_formats_far_away_change_nothing(read):
    data = edited(with_cell(5), b'"A1:B2"', b'"A1:A1"')
    data = edited(data, b"</sheetData>", b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>')
    assert read(data, "x: whole", "foods.xlsx") == {"1": ["5"]}


END = b"</sheetData>"
ENTITIES = b'<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><worksheet'
HUGE = {
    "spaces": lambda: (END, b" " * limits.WORKBOOK_BYTES + END),
    "tags": lambda: (END, b"<row/>" * limits.WORKBOOK_TAGS + END),
    "wide rows": lambda: (
        END,
        b"".join(b'<row r="%d"><c r="XFD%d"><v>1</v></c></row>' % (n, n) for n in range(3, 999)) + END,
    ),
    "a far row": lambda: (END, b'<row r="999999999"><c><v>1</v></c></row>' + END),
    "styles": lambda: (b"</cellXfs>", b"<xf/>" * 200_000 + b"</cellXfs>", "xl/styles.xml"),
}


@pytest.mark.parametrize("kind", HUGE)
def test_a_small_file_that_holds_too_much_is_refused(mistakes, kind):
    [mistake] = mistakes(edited(with_cell(5), *HUGE[kind]()), "x: whole", "foods.xlsx")
    assert "is too large" in mistake


def test_a_file_that_is_no_sound_workbook(mistakes):
    sound = with_cell(5)
    padded = edited(sound, END, b" " * 1_000_000 + END)
    size = ZipFile(io.BytesIO(padded)).getinfo(SHEET).file_size.to_bytes(4, "little")
    understated = padded.replace(size, (900).to_bytes(4, "little"))
    for data in (b"", b"name,x\na,1", sound[:-50], understated, edited(sound, b"<worksheet", ENTITIES)):
        [mistake] = mistakes(data, "x: whole", "foods.xlsx")
        assert "cannot be read as a workbook" in mistake
