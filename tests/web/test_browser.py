"""The whole job in real Chromium, against the real server and worker."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.intake.samples import FILES, PRIVATE
from tests.standin import Fault

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
BROWSER = next(filter(None, map(shutil.which, NAMES)), None)
MARKUP = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(
    not BROWSER, reason="The web admin was NOT tested in a browser: put Chromium on PATH."
)


@pytest.fixture
def page(sandbox):
    """Signed in through the link that the first start prints. Nothing may go wrong unseen."""
    expect.set_options(timeout=60_000)
    with sandbox.serving() as (_, address, welcome), sync_playwright() as playwright:
        page, trouble = playwright.chromium.launch(executable_path=BROWSER).new_page(), []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: message.type == "error" and trouble.append(message))
        page.on("request", lambda r: r.url.startswith(address) or trouble.append(r.url))
        page.goto(welcome.split()[-1])
        press(page, "Sign in")
        yield page
        assert not trouble


def press(page, name, role="button"):
    """By keyboard, so that whatever the test does can be done without a mouse."""
    page.get_by_role(role, name=name, exact=True).first.press("Enter")


def follow(page, name):
    press(page, name, "link")


def test_a_researcher_does_the_whole_job(page, model):
    design_a_study(page)
    shape_the_cast(page)
    run_it(page, model)
    review_the_transcript(page)
    ask_more(page, model)
    work_on_the_report(page, model)
    take_the_report_away(page)


def test_a_researcher_starts_from_their_own_files(page, model):
    page.get_by_role("link", name="Concept test").press("Enter")
    page.get_by_label("People", exact=True).fill("2")
    page.get_by_label("Questions").fill("")

    upload(page, "Add a discussion guide", FILES["guide.md"])
    expect(page.get_by_role("group", name="Left out")).to_contain_text("if I record?")
    page.get_by_label("Fill in [thing]").fill("it")
    page.get_by_role("button", name="Add these questions").click(delay=100)
    expect(page.get_by_label("Questions")).to_have_value(re.compile(r"^How do you use it\?\n +- "))
    press(page, "Add one that does")

    upload(page, "Add a real interview", FILES["talk.txt"])
    page.get_by_label("Zelda").check()
    expect(page.get_by_text("(phone number removed)")).to_be_visible()
    confirm(page, "talk.txt")
    upload(page, "Add a customer list", FILES["list.csv"])
    page.get_by_label("Notes", exact=True).uncheck()
    expect(page.get_by_text("20 rows of 2 columns")).to_be_visible()
    confirm(page, "list.csv")
    upload(page, "Add a mock-up", FILES["list.csv"])
    expect(page.get_by_role("alert")).to_contain_text("must be a .png")
    upload(page, "Add a mock-up", FILES["mock.png"])
    expect(page.get_by_text("1 picture of the concept")).to_be_visible()
    page.once("dialog", lambda question: question.dismiss())
    press(page, "Cast the panel")
    confirm(page, "mock.png")

    expect(page.get_by_label("Title")).to_have_value("Invoices that chase themselves")
    page.get_by_label("Quotas").fill("")
    press(page, "Cast the panel")
    expect(page.get_by_role("heading", name="(simulated twin)")).to_be_visible()
    expect(page.get_by_text("From a list")).to_have_count(1)
    press(page, "Run the study")
    follow(page, "Findings")
    page.locator("blockquote", has_text="real participant").get_by_role("link").first.click()
    expect(page.get_by_text("Real answer 1")).to_be_visible()
    assert not PRIVATE.search(json.dumps([request.body for request in model.requests]))

    follow(page, "Delete")
    press(page, "Yes, delete it")
    expect(page.get_by_text("Deleted, with all that came from it.")).to_be_visible()


def test_a_researcher_surveys_checks_and_follows_the_news(page):
    page.get_by_role("link", name="Prices").press("Enter")
    page.get_by_label("People", exact=True).fill("3")
    press(page, "Cast the panel")
    press(page, "Run the study")
    expect(page.locator(".status")).to_have_text("Done")
    follow(page, "Controls")
    press(page, "Run: Pushback")
    expect(page.get_by_text(re.compile(r"gave up \d+ of \d+ views"))).to_be_visible()
    expect(page.locator(".status")).to_have_text("Done")
    follow(page, "Follow-up")
    page.get_by_text("Follow a piece of news").press("Enter")
    page.get_by_label("The news").fill("NEWS of a party.")
    press(page, "Ask")
    expect(page.get_by_text("Finished in wave 2")).to_be_visible()
    expect(page.locator(".status")).to_have_text("Done")
    follow(page, "Findings")
    expect(page.get_by_role("row", name="By phone").first).to_contain_text("of 3")
    days = page.locator("figure", has=page.get_by_role("radio")).locator("svg")
    page.get_by_role("radio").first.check()
    assert [day.is_visible() for day in days.all()] == [True, False, False]


def upload(page, label, file):
    if not (chooser := page.get_by_label(label)).is_visible():
        page.get_by_text(label).press("Enter")
    chooser.set_input_files({"name": file.name, "mimeType": "text/plain", "buffer": file.data})


def confirm(page, name):
    # A button does nothing until htmx has settled the preview that holds it.
    expect(page.locator(".upload :is(.htmx-request, .htmx-settling, .htmx-added)")).to_have_count(0)
    press(page, "Use this file")
    expect(page.get_by_role("button", name=f"Remove {name}")).to_be_visible()


def design_a_study(page):
    page.get_by_role("link", name="Concept test").press("Enter")
    page.get_by_label("Title").fill(MARKUP)
    page.get_by_label("People", exact=True).fill("two")
    page.get_by_label("Questions").fill("Isn't it slow?")
    press(page, "Use this wording")
    expect(page.get_by_label("Questions")).to_have_value("Is it slow, or not?")
    press(page, "Have the Director draft a guide")
    press(page, "Add these questions")
    page.get_by_label("Probes").fill("0")
    press(page, "Cast the panel")
    expect(page.get_by_text("People must be a whole number.")).to_be_visible()
    expect(page.get_by_label("People", exact=True)).to_be_focused()
    page.get_by_label("People", exact=True).fill("2")
    press(page, "Cast the panel")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)


def shape_the_cast(page):
    expect(page.locator(".status")).to_have_text("Ready")
    page.get_by_role("button", name="Recast").last.press("Enter")
    expect(page.get_by_text("taking their seat")).to_be_visible()
    expect(page.locator(".status")).to_have_text("Ready")
    page.locator(".person").get_by_role("link", name="Edit").first.press("Enter")
    page.get_by_label("Name").fill("Maria")
    page.get_by_label("Story").fill("Maria has no car.")
    press(page, "Save")
    expect(page.get_by_text("Likely cost")).to_be_visible()


def run_it(page, model):
    drove = {"answer": "I drove my car.", "importance": 5}
    clash = {"tone": "genuine", "contradiction": {"sentence": 1, "known": 1}}

    def answer(request):
        if "You are Maria" in request.text and len(request.messages) == 2:
            return drove
        return Fault(
            text=json.dumps({"answer": f"It was dear. {MARKUP}", "importance": 5}), delay=1
        )

    model.rule("Answer", answer)
    model.rule("Reading", lambda request: "Answer:\n1. I drove" in request.text and clash)
    model.rule("Relation", lambda _: {"relation": "conflict"})
    page.get_by_role("button", name="Run the study").dblclick()
    expect(page.locator(".answer").first).to_be_visible()
    press(page, "Pause")
    expect(page.get_by_text("Paused by owner.")).to_be_visible()
    press(page, "Resume")
    expect(page.locator(".status")).to_have_text("Done")
    expect(page.locator(".figures")).to_contain_text(
        re.compile(r"2 of 2\s*Answers\s*12\s*Flags\s*1")
    )
    model.reset()


def review_the_transcript(page):
    follow(page, "Maria")
    expect(page.locator(".flag")).to_contain_text("“Maria has no car.”")
    press(page, "Dismiss")
    expect(page.locator(".flag")).to_contain_text("Dismissed by owner")
    page.get_by_role("link", name="Add a flag").last.press("Enter")
    page.get_by_label("Why", exact=True).fill("Too kind.")
    press(page, "Add the flag")
    expect(page.locator(".turn").last).to_contain_text("Too kind.")
    expect(page.locator(".turn").last).to_be_in_viewport()
    follow(page, "Memory")
    expect(page.locator(".memory.reflection")).to_contain_text("Rests on")
    follow(page, "Transcripts")
    page.get_by_label("Search the answers").fill("driving an automobile")
    press(page, "By meaning")
    expect(page.locator(".answer").first).to_contain_text("I drove my car.")
    follow(page, "Findings")
    press(page, "Rewrite it")
    expect(page.get_by_text("Versions")).to_be_visible()


def ask_more(page, model):
    follow(page, "Follow-up")
    page.get_by_label("Questions").fill("Anything new?")
    page.get_by_label("Weeks later").fill("3")
    page.get_by_role("button", name="Ask", exact=True).dblclick()
    expect(page.get_by_text("Finished in wave 2")).to_be_visible()
    expect(page.locator(".status")).to_have_text("Done")
    follow(page, "Maria")
    page.get_by_text("Why this answer").last.press("Enter")
    expect(page.locator(".turn").last.get_by_text("Relevance 1.00")).to_be_visible()
    model.script("Answer", Fault(text=json.dumps({"answer": "By bus.", "importance": 5}), delay=1))
    page.get_by_label("Chat with Maria").fill("How do you get there?")
    page.keyboard.press("Enter")
    expect(page.locator(".turn").last).to_contain_text("By bus.")
    expect(page.get_by_text("Wave 3, a chat")).to_be_visible()
    expect(page.get_by_label("Chat with Maria")).to_be_focused()
    expect(page.locator(".status")).to_have_text("Done")


def work_on_the_report(page, model):
    follow(page, "Findings")
    follow(page, "All the evidence, and edits")
    page.get_by_label("Wording").fill(MARKUP)
    press(page, "Rename")
    follow(page, "Swap")
    page.get_by_role("radio").last.press("Space")
    press(page, "Use this sentence")
    expect(page.locator("blockquote.added")).to_have_count(1)
    page.get_by_label("Merge into").select_option(index=1)
    press(page, "Merge")
    expect(page.get_by_text(f"Includes “{MARKUP}”")).to_be_visible()
    follow(page, "Back to the report")
    expect(page.locator(".finding")).to_have_count(1)
    model.rule("Bearing", lambda r: r.for_each(lambda i: "yes" if "By bus" in i else "no"))
    page.get_by_label("Your question").fill("How do they travel?")
    press(page, "Find the answer")
    expect(page.get_by_text("“By bus.”")).to_be_visible()


def take_the_report_away(page):
    follow(page, "Findings")
    with page.expect_download() as download:
        follow(page, "JSON")
    assert len(json.loads(download.value.path().read_text())["waves"]) == 3
    quote = page.locator("blockquote a").first
    said = quote.inner_text().strip("“”")
    quote.press("Enter")
    expect(page.locator("mark")).to_have_text(said)
    expect(page.locator("mark")).to_be_in_viewport()
    follow(page, "Settings")
    follow(page, "Delete")
    press(page, "Yes, delete it")
    expect(page.get_by_text("Start from an example")).to_be_visible()
