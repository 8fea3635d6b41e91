"""Chromium is the one on the PATH, or the one that CHROMIUM names."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .app import App, Server


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))


@pytest.fixture
def server(desk):
    server = Server()
    yield server
    server.kill()


@pytest.fixture
def new_tab(chromium, server):
    """Opens tabs of one browser. An error in any of them fails the test."""
    context = chromium.new_context(viewport={"width": 1366, "height": 860})
    errors = []
    context.on("weberror", lambda raised: errors.append(raised.error))

    def open_at(address=server.address):
        page = context.new_page()
        page.goto(address)
        return App(page)

    yield open_at
    context.close()
    assert errors == []


@pytest.fixture
def app(new_tab):
    return new_tab()
