"""The page, in the system's Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from server.served import BOOKS, BY_REGION, EASY_ANSWER, EASY_QUESTION, SHOPS

from denota.datasets.examples import read_examples
from denota.server import Limits

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    """It fails the test if a script fails or breaks the content policy."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    yield page
    page.close()
    assert not faults


def choose(page, content, name="shops.csv"):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})


def ask(page, question):
    expect(page.get_by_label("Question", exact=True)).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(question)
    page.keyboard.press("Enter")
    expect(page.locator("#answer h2")).to_have_text(question)


def answer_with(page, program):
    """Has every question answered by this program, whatever the model would write."""

    def redirect(route):
        call = {"source": route.request.post_data_json["source"], "program": program}
        route.continue_(url=route.request.url.replace("/ask", "/run"), post_data=call)

    page.route("**/api/ask*", redirect)


def test_ask_check_and_teach_by_keyboard(page, listen, tmp_path):
    page.goto(listen())
    choose(page, SHOPS)
    ask(page, EASY_QUESTION)
    expect(page.locator(".value")).to_have_text(EASY_ANSWER)
    expect(page.locator("#grid mark")).to_have_text(["120.5", "80", "300", "45", "60", "10"])
    page.get_by_text("Program and SQL").press("Enter")
    expect(page.get_by_text("(sum all [Sales])")).to_be_visible()

    page.get_by_role("button", name="Correct it").press("Enter")
    page.keyboard.type("22")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("A program reaches this answer")).to_be_visible()
    page.locator(".outcome .choices button").first.press("Enter")
    expect(page.locator(".value")).to_have_text("22")
    page.get_by_role("button", name="Teach this reading").press("Enter")
    expect(page.get_by_text("The file now has 1 example.")).to_be_visible()
    (example,) = read_examples(tmp_path / "taught" / "tables.jsonl")
    assert (example.answer, example.programs) == (("22",), ("(sum all [Staff])",))


def test_markup_stays_text_on_a_phone(page, listen):
    markup = "<img src=x onerror=alert(1)>"
    rows = f"<b>City,Region,Sales\nLeeds,{markup},5\nYork,=1+1,-3\n" + "Bath,South,1\n" * 120
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(listen())
    answer_with(page, BY_REGION)
    choose(page, rows.encode(), f"{markup}.csv")
    ask(page, markup)
    expect(page.locator("#source-name")).to_have_text(f"{markup}.csv")
    expect(page.locator(".chart tbody th")).to_have_text(["South", markup, "=1+1"])
    expect(page.locator("#grid th").nth(1)).to_contain_text("<b>City")
    expect(page.locator("main img, main b")).to_have_count(0)
    assert page.locator("html").evaluate("root => root.scrollWidth") <= 360
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "'=1+1,-3" in download.value.path().read_text(encoding="utf-8")
    page.get_by_label("Page", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#range")).to_contain_text("101–122 of 122 rows")


def test_a_decline_leads_to_the_option_that_settles_it(page, listen):
    page.goto(listen())
    answer_with(page, "(first all [Day]) (select v0 [Sales])")
    choose(page, b"")
    expect(page.get_by_role("alert")).to_have_text("shops.csv: there is nothing in it")
    choose(page, b"Day,Sales\n01/02/2024,5\n02/01/2024,7\n")
    ask(page, "What were the first sales?")
    expect(page.locator(".declined")).to_contain_text("day or the month first")
    page.locator("#answer").get_by_role("button", name="Change reading options").click()
    page.get_by_label("Dates").select_option("dmy")
    page.get_by_role("button", name="Read the file again").click()
    expect(page.locator(".value")).to_have_text("7")


def test_a_graph_behind_a_token_outlives_its_upload(page, listen, monkeypatch):
    monkeypatch.setenv("DENOTA_TOKEN", "s3cret")
    address = listen(limits=Limits(stored_uploads=1, idle_seconds=0))
    page.route("**/suggestions", lambda route: route.fulfill(json=[]))
    page.goto(address)
    page.get_by_label("Token", exact=True).fill("s3cret")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="films.ttl")).to_be_visible()
    answer_with(page, '(hop (hop "Moth" [author]) [birthplace])')
    choose(page, BOOKS, "books.ttl")
    expect(page.locator("#source-size")).to_have_text("5 facts · 2 relations")
    another_upload = {"file": {"name": "shops.csv", "mimeType": "text/csv", "buffer": SHOPS}}
    headers = {"Authorization": "Bearer s3cret"}
    assert page.request.post(f"{address}/api/sources", multipart=another_upload, headers=headers).ok
    ask(page, "Where was Moth's author born?")
    expect(page.locator(".path span, .path mark")).to_have_text(
        ["Moth", "author", "Ada", "Ada", "birthplace", "Leeds"]
    )
