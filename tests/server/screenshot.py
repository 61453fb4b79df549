"""Takes the picture in the docs: `python tests/server/screenshot.py ADDRESS [QUESTION]`, while serving."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).parents[2] / "docs" / "page.png"


def main(address, question="Total sales by region for furniture"):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 790}, device_scale_factor=1.5)
        page.goto(address)
        page.get_by_role("button", name="orders.csv").click()
        page.locator("#suggestions button").first.wait_for()
        page.get_by_label("Question", exact=True).fill(question)
        page.keyboard.press("Enter")
        page.locator("#grid mark").first.wait_for()
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main(*sys.argv[1:])
