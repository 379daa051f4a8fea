import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

LATENCY = int(os.environ.get("LATENCY", "0"))

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    """Chromium from CHROMIUM, or the PATH, or else Playwright's own. It knows two made-up names for loopback."""
    path = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    flags = [
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        if not path and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("needs Chromium: install it, or run `uv run playwright install chromium`")
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def device(browser):
    """Opens a page in a browser of its own. A script error or a breach of the CSP fails the test.

    LATENCY, in milliseconds, slows every request, which brings out races.
    """
    contexts, faults = [], []

    def open_page(url, width=1024, height=768, latency=LATENCY, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        contexts.append(context)
        page = context.new_page()
        if latency:
            network = context.new_cdp_session(page)
            network.send("Network.enable")
            conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
            network.send("Network.emulateNetworkConditions", conditions)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def site(server):
    """The address of the pages."""
    return server.url
