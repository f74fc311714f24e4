"""The page, in Chromium."""

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from stream_norm import Normalizer
from stream_norm.web.feed import LiveFeed
from stream_norm.web.server import serve_in_background
from tests.posts.support import normalizer
from tests.support.needs import program

MARKUP = "<b id=posted>bold</b> <img src=x> </p></script>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[no_names])


@pytest.fixture
def visit(browser):
    """Opens a page, and afterwards checks that no script failed and nothing else was loaded."""
    page = browser.new_page()
    sites, faults, requests = [], [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def visit(url):
        sites.append(url)
        page.goto(url)
        expect(page.locator("#normalized")).to_contain_text("thanks, you are great")
        return page

    yield visit
    page.close()
    assert faults == []
    assert [url for url in requests if not url.startswith(tuple(sites))] == []


def test_typing_shows_the_edits_and_each_words_candidates(visit, url):
    page = visit(url)
    expect(page.locator("#live")).to_be_hidden()
    page.get_by_label("Language").select_option(label="English")
    text = "👨‍👩‍👧 𝒳 thx  😀\nsee you tmrw"
    page.get_by_role("textbox", name="Type a post").fill(text)
    expect(page.locator("#normalized mark")).to_have_text(["thanks", "tomorrow"])
    assert page.text_content("#normalized") == "👨‍👩‍👧 𝒳 thanks  😀\nsee you tomorrow"

    button = page.get_by_role("button", name="tomorrow")
    button.press("Enter")
    expect(button).to_have_attribute("aria-pressed", "true")
    best = normalizer().explain(text, "en").votes[-1].candidates[0]
    row = page.locator("#candidates tr").first
    expect(row.locator("bdi")).to_have_text("tomorrow")
    expect(row.locator(".tag")).to_contain_text(list(best.analyzers))
    assert float(row.locator(".confidence").text_content()) == pytest.approx(
        best.confidence, abs=0.006
    )
    page.locator("#normalized mark").first.click()
    expect(row.locator("bdi")).to_have_text("thanks")


def test_a_post_stays_text_and_the_browser_would_refuse_markup(visit, url):
    page = visit(url)
    page.fill("#text", MARKUP + " &lt;i&gt;")
    expect(page.locator("#normalized")).to_contain_text("</p></script> <i>")
    assert page.locator("main b, main i, main img").count() == 0
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b></b>'")


def test_an_error_is_shown_until_it_is_put_right(visit, url):
    page = visit(url)
    page.fill("#text", "word " * 1001)
    expect(page.get_by_role("alert")).to_contain_text("5,000 characters")
    expect(page.locator("#result")).to_be_hidden()
    page.fill("#text", "All is well.")
    expect(page.locator("#normalized")).to_have_text("All is well.")
    expect(page.locator("#error")).to_be_empty()


def test_the_live_feed_with_its_charts_and_rising_words(visit):
    now = 0
    feed = LiveFeed(clock=lambda: now)
    page = visit(serve_in_background(Normalizer(languages=["en"]), feed))
    expect(page.locator("#feed")).to_have_text("No posts yet.")

    texts = ["the qzxvk is here", f"😀 thx {MARKUP} qzxvk " + "x" * 200]
    posts = list(normalizer().normalize_many(texts, "en"))
    for _ in range(2):
        feed.add(posts * 3, [1.0] * 6)
        now += 1
    expect(page.locator("#throughput .value")).to_have_text("6 posts/s")
    expect(page.locator("#latency .value")).to_have_text("1 s")
    rate = 100 * sum(post.oov for post in posts) / sum(post.words for post in posts)
    assert float(page.text_content("#oov .value").rstrip("%")) == pytest.approx(rate, abs=0.06)
    assert page.evaluate("document.querySelector('#oov .line').getTotalLength()") > 0
    newest = page.locator("#feed li").first
    expect(newest).to_contain_text("😀 thxthanks <b id=posted>bold</b>")
    expect(page.locator("#rising li", has_text="qzxvk").first).to_contain_text("2 posts")
    assert page.locator("main b, main img").count() == 0

    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_role("button", name="Pause").click()
    feed.add([normalizer().normalize("one more", "en")])
    page.wait_for_timeout(1200)
    expect(newest).not_to_contain_text("one more")
    page.get_by_role("button", name="Resume").click()
    expect(newest).to_contain_text("one more")

    page.route("**/live", lambda route: route.abort())
    expect(page.get_by_role("status")).to_contain_text("does not answer")
