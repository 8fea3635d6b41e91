"""Each screen's main path in Debian's Firefox, which Playwright cannot drive."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import cli
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, holds, what):
        passing = [NoSuchElementException, StaleElementException]
        return Wait(self.driver, timeout=30, ignored_exceptions=passing).until(lambda _: holds(), message=what)

    def find(self, path):
        return self.until(lambda: self.driver.find_element(By.XPATH, f"({path})[not(ancestor::*[@hidden])]"), path)

    def click(self, text):
        self.find(f'//*[self::a or self::button][. = "{text}"] | //*[@aria-label = "{text}"]').click()

    def type(self, label, keys):
        self.find(f'//*[@id = //label[. = "{label}"]/@for]').send_keys(keys)

    def see(self, text):
        self.until(lambda: text in self.driver.find_element(By.TAG_NAME, "body").text, text)


@pytest.fixture
def firefox(server, desk):
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(desk),
        "browser.download.alwaysOpenPanel": False,
    }
    driver = Marionette(
        bin=shutil.which("firefox-esr"), headless=True, port=0, prefs=preferences, gecko_log=str(desk / "firefox.log")
    )
    try:
        driver.start_session()
        driver.set_window_rect(width=1366, height=1000)
        driver.navigate(server.address)
        yield Firefox(driver)
    finally:
        driver.cleanup()


def test_the_main_paths(firefox, desk):
    firefox.find("//input[@multiple]").send_keys(f"{desk / 'tracker.csv'}\n{desk / 'timesheet.csv'}")
    firefox.see("Ready")
    firefox.type("As of", "2026-07-20")
    firefox.see("65 issues")

    firefox.click("Estimate")
    firefox.click("Include DEMO-67 Split the user list")
    firefox.see("The 7 issues should take")
    firefox.click("Plan")
    firefox.type("Deadline", "2026-08-05")
    firefox.see("Cut line")

    firefox.click("Bid")
    firefox.type("Rate", "95,50")
    flags = ["--time=timesheet.csv", "--today=2026-07-20", "--leave-out=DEMO-67", "--rate=95.5", "--margin=0"]
    expected = cli("estimate", "tracker.csv", *flags)
    firefox.see(f"{expected['bid']['price']:,.2f}")
    firefox.click("JSON")
    firefox.until(lambda: Path("bid.json").exists() and Path("bid.json").stat().st_size > 0, "the download")
    assert json.loads(Path("bid.json").read_text()) == expected

    firefox.click("Proposal")
    firefox.type("Title", "A better search")
    firefox.see("A better search")
    firefox.click("Save this proposal")
    firefox.click("Save")
    firefox.see("Saved as")
    firefox.driver.refresh()
    firefox.click("Saved")
    firefox.click("Review Proposal")
    firefox.see("The 7 finished issues took")

    firefox.click("Backtest")
    firefox.click("Run the backtest")
    firefox.see("past issues")
    firefox.click("Compare")
    firefox.click("Run the comparison")
    firefox.see("What the measures mean")
