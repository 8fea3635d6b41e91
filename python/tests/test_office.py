"""A workbook and a CSV file, as LibreOffice opens them."""

import codecs
import subprocess
from pathlib import Path

import effortcast
import pandas as pd
import pytest

NAMES = ["Café Müller", "Señal 報告", "=2+3"]


@pytest.fixture
def quote():
    work = pd.DataFrame({"id": ["W-1", "W-2", "W-3"], "project": NAMES, "function_points": [100, 300, 150]})
    return effortcast.estimate(
        "history.csv", work.assign(phase=["Un", "Deux", "Un"]), by="phase", rate=91.37, margin=0.2
    )


def reopened(name, *flags):
    """Each sheet, after LibreOffice has opened the file and saved it in its own format."""
    profile = f"-env:UserInstallation={Path('profile').absolute().as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", *flags, "--convert-to", "ods", name], check=True, capture_output=True
    )
    return pd.read_excel(Path(name).with_suffix(".ods"), sheet_name=None)


def test_a_workbook_has_its_summary_first_and_totals_that_add_up(quote):
    quote.save("quote.xlsx")
    sheets = reopened("quote.xlsx")
    assert list(sheets)[:3] == ["Summary", "Estimates", "Groups"]
    assert list(sheets["Estimates"]["Project"]) == [*NAMES, "Total"]
    for sheet in (sheets["Estimates"], sheets["Groups"]):
        lines, total = sheet.iloc[:-1], sheet.iloc[-1]
        assert lines["Expected (hours)"].sum() == pytest.approx(total["Expected (hours)"])
        assert round(lines["Price"].sum(), 2) == total["Price"] == round(quote["bid"]["price"], 2)


def test_a_saved_csv_keeps_its_accents(quote):
    quote.save("quote.csv")
    # Excel goes by the mark. Without its dialogue, LibreOffice must be told: commas, quotes and UTF-8.
    assert Path("quote.csv").read_bytes().startswith(codecs.BOM_UTF8)
    [sheet] = reopened("quote.csv", "--infilter=CSV:44,34,76").values()
    assert list(sheet["name"]) == [*NAMES[:2], "'=2+3"]
    assert sheet.iloc[0][["id", "unit", "coverage"]].tolist() == ["W-1", "hours", 0.8]
    assert sheet["expected"].sum() == pytest.approx(quote["total"]["expected"])


def test_a_quote_can_be_reviewed_without_saving_it(quote):
    review = effortcast.review(quote, pd.DataFrame({"id": ["W-1", "W-3"], "actual_hours": [900, 1500]}))
    assert review["total"]["actual"] == 2400
    assert list(review.to_pandas()["outcome"])[1] == "not found"
