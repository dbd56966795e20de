"""Makes the files in saved/ again. It needs `soffice` on the path, which the tests do not."""

import shutil
import subprocess
import sys
import tempfile
from datetime import time, timedelta
from pathlib import Path

from openpyxl import Workbook

SAVED = Path(__file__).with_name("saved")
SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{}</value></prop></item>
</oor:items>"""
# The locale, and the filter's codes for the delimiter, the quote and the encoding.
TEXT_FILES = {
    "english.csv": ("en-US", "44,34,76"),
    "german-windows-1252.csv": ("de-DE", "59,34,1"),
    "french-utf-16.csv": ("fr-FR", "9,34,65535"),
    "swiss.csv": ("de-CH", "59,34,76"),
}
FORMATS = {"C5": "#,##0", "C6": "#,##0", "D5": "0.0%", "D8": "#,##0.00", "F5": "h:mm AM/PM", "F8": "[h]:mm"}


def foods():
    """With a title, a margin, formulas, formats, merged cells, a hidden row and a column of notes."""
    book = Workbook()
    sheet = book.active
    sheet.title = "Second draft"
    for row in [
        [],
        ["Foods, by Zoë"],
        [],
        ["Food", "Hunger", "Chance", "Lasts", "Ripe at", "RAW", "Label", None, "Goes with", "# Notes"],
        ["berries", 10, 0.125, "10m", time(6), True, "Wild berries", None, None, "too cheap?"],
        ["café", "=C5*125", "=0.1+0.2", timedelta(hours=26), time(18, 30), None, "“Noir”; 5 €"],
        [],
        [
            "meat",
            -20,
            1250.5,
            time(0, 1, 30),
            timedelta(hours=26),
            '=""',
            '="="&"1+1"',
            None,
            "berries, café",
        ],
        ["# Total", "=SUM(C5:C8)"],
    ]:
        sheet.append([None, *row])
    for cell, pattern in FORMATS.items():
        sheet[cell].number_format = pattern
    sheet.merge_cells("B2:H2")
    sheet.row_dimensions[8].hidden = True
    sheet["G6"] = True
    book.create_sheet("To do").append(["Ask about the price of meat"])
    return book


def merged():
    book = foods()
    book.active.merge_cells("G5:G6")
    return book


def broken():
    book = foods()
    book.active["C5"], book.active["H8"] = "=1/0", "=NA()"
    return book


def convert(source, name, scratch, locale="en-US", to="xlsx", *options):
    profile = scratch / locale
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(SETTINGS.format(locale))
    office = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", *options]
    subprocess.run([*office, "--convert-to", to, "--outdir", scratch / "out", source], check=True)
    shutil.move(scratch / "out" / f"{source.stem}.{to.partition(':')[0]}", SAVED / name)


def main(scratch):
    for name, book in {"foods.xlsx": merged(), "broken.xlsx": broken()}.items():
        book.save(scratch / name)
        convert(scratch / name, name, scratch)
    foods().save(source := scratch / "foods.xlsx")
    for name, (locale, codes) in TEXT_FILES.items():
        convert(source, name, scratch, locale, f"csv:Text - txt - csv (StarCalc):{codes}")
    # What `show --csv` writes, opened with formulas and special numbers switched on, and saved again.
    show = [sys.executable, "-m", "daybreak", "show", "foods", "--pack", SAVED]
    subprocess.run([*show, "--csv", exported := scratch / "exported.csv"], check=True)
    convert(exported, "exported.xlsx", scratch, "en-US", "xlsx", "--infilter=CSV:44,34,76,1,,1033,false,true")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
