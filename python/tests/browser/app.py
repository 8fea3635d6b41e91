"""The web app as a user drives it, and the server behind it."""

import subprocess
from pathlib import Path

from conftest import COMMAND
from playwright.sync_api import expect


class Server:
    def __init__(self, port=0):
        self.process = subprocess.Popen([*COMMAND, "serve", f"--port={port}"], stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[1]
        self.origin = self.address.split("/?")[0]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def start_again(self):
        self.__init__(self.origin.rsplit(":", 1)[1])


class App:
    """One tab."""

    def __init__(self, page):
        self.page = page
        self.summary = page.locator(".summary")
        self.lead = page.locator(".summary .lead")
        self.problem = page.locator(".problem")
        self.items = page.locator(".row.item .name > :first-child")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def start(self, *files):
        self.page.set_input_files(".welcome .drop input", files)
        self.page.wait_for_url("**/data")
        self.settle()

    def example(self, which):
        self.page.get_by_role("button", name=which).click()
        expect(self.lead).to_be_visible()

    def open(self, screen):
        self.page.get_by_role("navigation", name="Screens").get_by_role("link", name=screen).click()
        self.settle()

    def settle(self):
        expect(self.page.locator(".saving")).to_have_text("All saved")
        expect(self.page.locator("[aria-busy=true], .loading:visible")).to_have_count(0)

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name).first.click()
        return Path(started.value.path())

    def save(self, kind, name):
        self.button(f"Save this {kind}").click()
        self.page.get_by_role("dialog").get_by_label("Name").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#toast")).to_contain_text(name)

    def start_long_comparison(self):
        """No control offers settings that take this long."""
        edit = {"action": "set", "section": "compare", "option": "learners", "value": ["ncl:epochs=20000"]}
        send = """async (edit) => {
            const { call } = await import("/js/server/api.js");
            await call("POST", `workspaces/${location.pathname.split("/")[2]}/edits`, { body: [edit] });
        }"""
        self.page.evaluate(send, edit)
        self.open("Compare")
        self.button("Run the comparison").dblclick()
        expect(self.page.get_by_role("progressbar")).to_be_visible()
