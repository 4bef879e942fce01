"""Makes the manual's picture of a report's page."""

import tempfile
from pathlib import Path

from events.store.log import Log
from tests.browser.chromium import chromium
from tests.table import Table
from tracker.samples import demo
from tracker.views.report import report

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Log(Path(folder, "demo.db"), "write") as log, chromium() as browser:
        table, file = Table(log), Path(folder, "page.html")
        demo.build(table)
        file.write_text(report(table.timeline, table.fight_named("Rooftops"), format="html"), "utf-8")
        page = browser.new_page(viewport={"width": 1000, "height": 640}, reduced_motion="reduce")
        page.goto(file.as_uri())
        page.wait_for_selector("#badge.yes")
        page.locator(".card").nth(1).click()
        page.screenshot(path=Path(__file__).parents[2] / "docs" / "images" / "page.png")
