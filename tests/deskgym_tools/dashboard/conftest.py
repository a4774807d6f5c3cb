import pytest
from playwright.sync_api import expect, sync_playwright

from harness.processes import chromium
from tests.gateways import gateway_to

expect.set_options(timeout=30_000)


# Not for the session: while Playwright runs, no other event loop can run on this thread.
@pytest.fixture(scope="module")
def browser():
    path = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def url(address):
    with gateway_to(address) as url:
        yield url


@pytest.fixture
def page(browser):
    """A page that must throw nothing, break no security policy and ask no other host."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith("http://127.0.0.1") or faults.append(r.url))
        yield page
    assert faults == []
