from pathlib import Path

import pytest

from tests.browser.chromium import chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def open_page(browser):
    """Opens a page from a file. It must raise no error, and ask for nothing else."""
    contexts, faults = [], []

    def opened(html, link="", **options):
        file = Path(f"page-{len(contexts)}.html").resolve()
        file.write_text(html, "utf-8")
        contexts.append(browser.new_context(**{"reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or faults.append(request.url))
        page.goto(file.as_uri() + link)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def html_of(shell):
    return lambda *options: shell("report", "--format", "html", *options).out
