"""Files far past the limits are refused by a process that may not use more than 1 GB."""

import resource
import subprocess
import zipfile

import pandas as pd
import pytest
from conftest import COMMAND


def replace_part(kind, part, start, piece, times, end):
    """A real workbook, with one part replaced by a long repetition."""
    pd.DataFrame({"hours": ["x"]}).to_excel(f"real.{kind}", index=False)
    with (
        zipfile.ZipFile(f"real.{kind}") as real,
        zipfile.ZipFile("large", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as large,
    ):
        for name in set(real.namelist()) - {part}:
            large.writestr(name, real.read(name))
        with large.open(part, "w") as file:
            file.writelines([start.encode(), *[piece.encode()] * times, end.encode()])


def sparse_file():
    with open("large", "wb") as file:
        file.truncate(3 << 30)


def long_csv():
    with open("large", "w") as file:
        file.writelines(["size,hours\n", *["1,2\n" * 1_000_000] * 60])


def one_wide_row():
    with open("large", "w") as file:
        file.writelines(["a," * 1_000_000] * 200)


def huge_sheet():
    row = "<row><c><v>1</v></c></row>" * 40_000
    replace_part("xlsx", "xl/worksheets/sheet1.xml", "<worksheet><sheetData>", row, 600, "</sheetData></worksheet>")


def huge_shared_text():
    replace_part("xlsx", "xl/sharedStrings.xml", "<sst>", "<si><t>a</t></si>" * 60_000, 400, "</sst>")


def repeated_cells():
    cell = '<table:table-cell table:number-columns-repeated="90" office:value-type="float" office:value="1"/>'
    row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
    replace_part(
        "ods",
        "content.xml",
        '<office:spreadsheet><table:table table:name="a">',
        row,
        1,
        "</table:table></office:spreadsheet>",
    )


@pytest.mark.parametrize("make", [sparse_file, long_csv, one_wide_row, huge_sheet, huge_shared_text, repeated_cells])
def test_oversized_input_is_refused_within_a_gigabyte(make, desk):
    make()
    done = subprocess.run(
        [*COMMAND, "inspect", "large", "--threads=2"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
    )
    (desk / "large").unlink()
    assert (done.returncode, "is over the limit of" in done.stderr) == (1, True), done.stderr
