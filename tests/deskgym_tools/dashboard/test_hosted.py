"""Pictures, other ranges of scores, fields and lost episodes, live and in a saved run."""

import pytest
from playwright.sync_api import expect

from agent_client import Client, local_stack
from tests import hosted_runs
from tests.dashboard_play import box, expect_steps, press, start
from tests.deskgym_tools.dashboard.commands import deskgym, viewing
from tests.gateways import TOKENS, gateway_to
from tests.hosted_runs import COLOURS, MARKUP, call
from tests.live.ledgers import kill

TOKEN = TOKENS["operator_token"]
FIRST_PIXEL = """(picture) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}"""


@pytest.fixture(scope="module")
def hosted():
    with local_stack(environments=hosted_runs.__file__, keep_closed=600, **TOKENS) as address:
        yield address


@pytest.fixture(scope="module")
def url(hosted):
    with gateway_to(hosted) as url:
        yield url


@pytest.fixture
def signed_in(page, url):
    page.goto(url)
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")
    expect(box(page, "Seed")).to_be_visible()
    return page


def expect_pictures(within, *names):
    pictures = within.locator("canvas.picture:not([aria-busy])")
    expect(pictures).to_have_count(len(names))
    shown = [tuple(each.evaluate(FIRST_PIXEL)) for each in pictures.all()]
    assert shown == [COLOURS[name] for name in names]


def test_pictures_show_in_their_places_on_a_stack_that_asks_for_a_token(signed_in, url):
    page = signed_in
    start(page, url, "live/paint", seed=1)
    box(page, "colour").fill("blue")
    page.keyboard.press("Enter")
    expect_pictures(page.locator(".calls"), "green", "blue")
    parts = page.locator(".task").evaluate("task => [...task.childNodes].map(each => each.data)")
    assert parts == ["Paint 🖌 this:", None, "Then stop."]
    press(page, "Fork")
    expect(page.get_by_text("Forked at step 1")).to_be_visible()
    expect_pictures(page.locator(".calls"), "green", "blue")


def test_the_chart_spans_the_range_and_an_early_cut_is_no_lack_of_steps(signed_in, url, hosted):
    with Client(hosted, token=TOKEN) as client, client.reset("ranges/costs") as episode:
        episode.step(call("claim", score=-150, cut_off=True))
        signed_in.goto(f"{url}/#/episode/{episode.id}")
        expect(signed_in.locator(".chart-y span")).to_have_text(["0", "-100", "-200"])
        assert signed_in.locator(".chart .own .line").get_attribute("d").endswith(" 75")
        expect(signed_in.locator(".notice")).to_contain_text("Cut off by its environment")


def test_a_refused_fork_says_why_and_a_lost_episode_says_so(signed_in, url):
    page = signed_in
    start(page, url, "live/outside")
    expect(page.get_by_role("button", name="Fork", exact=True)).to_be_disabled()
    expect(page.locator(".notice")).to_contain_text("may act on the outside world")
    expect(page.get_by_role("button", name="Best play")).to_have_count(0)
    press(page, "pid")
    press(page, "Call pid")
    expect_steps(page, 1)
    pid = int(page.locator(".result p").inner_text())
    kill(pid)
    press(page, "Call pid")
    expect(page.locator(".notice.past")).to_contain_text("This episode is lost.")
    expect(page.get_by_role("button", name="Stop here")).to_be_disabled()


def test_a_saved_run_shows_and_searches_them_all(page, hosted, tmp_path):
    with Client(hosted, token=TOKEN) as client:
        for step, (scenario, action) in enumerate(
            [
                ("ranges/costs", call("claim", score=-150)),
                ("ranges/costs", call("claim", score=-50)),
                ("live/paint", call("paint", colour="red")),
            ]
        ):
            with client.reset(scenario, step, labels={"run": "view", "step": step}) as episode:
                episode.step(action)
                episode.finish()
        client.reset("live/outside", 7, labels={"run": "view"}).close(error="episode_lost: gone")
    run = tmp_path / "run"
    deskgym("collect", "--address", hosted, "--token", TOKEN, "--label", "run=view", "--out", run)
    rows = page.locator(".found tbody tr")
    with viewing(run, tmp_path) as process:
        page.goto(process.url)
        expect(page.locator(".chart-y span")).to_have_text(["10", "-95", "-200"])
        expect(rows.filter(has_text="live/outside")).to_contain_text("Lost")
        page.get_by_label("Score to").fill("-100")
        press(page, "Find")
        expect(rows).to_have_count(1)
        assert "--share: 0.25" in rows.locator(".meter").get_attribute("style")
        press(page, "Clear")
        expect(rows).to_have_count(4)
        page.get_by_role("combobox", name="Field").select_option("row")
        expect(rows).to_have_count(3)
        page.get_by_label("The field's value").fill("row-1")
        press(page, "Find")
        expect(rows).to_have_count(1)
        rows.get_by_role("link").click()
        expect(page.locator(".instance")).to_contain_text(MARKUP)
        assert page.locator(".episode :is(img, b)").count() == 0
        page.goto(f"{process.url}/#/?text=BLUE")
        expect(rows).to_have_count(1)
        rows.get_by_role("link").click()
        expect_pictures(page, "blue", "red")
