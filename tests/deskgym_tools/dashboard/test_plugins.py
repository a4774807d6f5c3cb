"""Any environment with tools, played through forms that are made from its schemas."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from agent_client import Client, local_stack
from harness.environments import ENVIRONMENTS
from tests.dashboard_play import box, expect_steps, press, shown_id, start, wait_for_a_poll
from tests.deskgym_tools.dashboard.workshop import MARKUP
from tests.gateways import gateway_to

BIG = 2**53 + 1


@pytest.fixture(scope="module")
def stack():
    workshop = Path(__file__).with_name("workshop.py")
    with local_stack(environments=f"{ENVIRONMENTS},{workshop}") as address:
        yield address


@pytest.fixture(scope="module")
def url(stack):
    with gateway_to(stack) as url:
        yield url


@pytest.fixture(scope="module")
def client(stack):
    with Client(stack) as client:
        yield client


def number(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True)


def choose(page, name, option):
    page.get_by_role("combobox", name=name, exact=True).select_option(label=option)


def call(page, tool):
    taken = page.locator(".steps > li").count()
    press(page, f"Call {tool}")
    expect_steps(page, taken + 1)


def arguments_sent(page, client):
    return [action.arguments for action in client.episode(shown_id(page)).history().actions]


def test_a_person_plays_an_environment_to_its_end(page, url, client):
    page.set_viewport_size({"width": 375, "height": 800})
    start(page, url, "test/kinds", seed=3)
    target = client.solve("test/kinds", 3).actions[0].arguments["amount"]
    expect(page.locator(".task")).to_contain_text(str(target))
    expect(page.get_by_text("seed 3")).to_be_visible()

    number(page, "amount").fill("-1")
    call(page, "add")
    expect(page.locator(".refused")).to_contain_text("the total can't go below 0")
    expect(page.locator(".status .refusal")).to_contain_text("the total can't go below 0")
    page.locator(".toolbox").evaluate("box => box.scrollIntoView()")
    expect(page.locator(".status .refusal")).to_be_in_viewport(ratio=1)
    number(page, "amount").fill(str(target))
    call(page, "add")
    press(page, "setNote")
    box(page, "key").fill("why")
    choose(page, "value: kind", "null")
    call(page, "setNote")
    press(page, "submit")
    call(page, "submit")

    expect(page.locator(".notice.over")).to_contain_text("a score of 1.000. A success.")
    assert arguments_sent(page, client)[1:] == [
        {"amount": target},
        {"key": "why", "value": None},
        {},
    ]
    press(page, "Best play")
    expect(page.get_by_role("columnheader", name="Best play")).to_contain_text("1.000")
    assert page.locator("[data-play='Best play']").first.bounding_box()["width"] > 330
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 375


def test_lists_of_objects_are_edited_and_outlast_a_reload(page, url, client):
    start(page, url, "test/kinds")
    press(page, "draw")
    for item in (1, 2, 3):
        press(page, "Add to points")
        number(page, f"points {item} x").fill(f"{item}.5")
        number(page, f"points {item} y").fill("0")
    box(page, "points 3 label").fill("two\nlines")
    press(page, "Remove points 2")
    choose(page, "closed", "false")
    choose(page, "colour", "blue")
    page.reload()
    call(page, "draw")
    points = [{"x": 1.5, "y": 0}, {"x": 3.5, "y": 0, "label": "two\nlines"}]
    assert arguments_sent(page, client) == [{"points": points, "closed": False, "colour": "blue"}]


def test_unions_tuples_recursion_and_json(page, url, client):
    start(page, url, "acme/workshop")
    choose(page, "shape: kind", "Bar")
    number(page, "shape ends 1").fill(str(BIG))
    number(page, "shape ends 2").fill("007")
    choose(page, "tree", "Give it")
    box(page, "tree name").fill("trunk")
    press(page, "Add to tree branches")
    box(page, "tree branches 1 name").fill("twig")
    choose(page, "limit: kind", "null")
    box(page, "extras").fill("{oops")
    press(page, "Call build")
    expect(box(page, "extras")).to_be_focused()
    box(page, "extras").fill(f'{{"id": {BIG}}}')
    call(page, "build")
    assert arguments_sent(page, client) == [
        {
            "shape": {"kind": "bar", "ends": [BIG, 7]},
            "extras": {"id": BIG},
            "tree": {"name": "trunk", "branches": [{"name": "twig"}]},
            "limit": None,
        }
    ]
    expect(page.locator(".transcript")).to_contain_text(f'{{"id":{BIG}}}')

    press(page, "Write JSON")
    box(page, "Arguments").fill('{"colour": 1}')
    press(page, "Call build")
    expect(page.get_by_role("alert")).to_contain_text("used no step. build: unknown argument")
    expect(box(page, "Arguments")).to_have_value('{"colour": 1}')


def test_enter_sends_one_line_and_a_line_break_is_pointed_out(page, url, client):
    start(page, url, "test/chat")
    press(page, "say")
    box(page, "text").press_sequentially("A-17\n")
    expect_steps(page, 1)

    page.keyboard.type("one")
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("It ends with a line break")).to_be_visible()
    page.keyboard.type("two\nthree")
    call(page, "say")
    assert arguments_sent(page, client) == [{"text": "A-17"}, {"text": "one\ntwo\nthree"}]


def test_removing_an_item_does_not_put_the_focus_on_removing_the_next(page, url):
    start(page, url, "test/kinds")
    press(page, "draw")
    for _ in range(2):
        press(page, "Add to points")
    page.get_by_role("button", name="Remove points 1").press("Space")
    expect(page.get_by_role("button", name="Add to points")).to_be_focused()


def test_the_form_and_the_json_always_hold_the_same_arguments(page, url, client):
    def written():
        return json.loads(box(page, "Arguments").input_value())

    start(page, url, "acme/workshop")
    choose(page, "shape: kind", "Bar")
    number(page, "shape ends 1").fill("3")
    press(page, "Write JSON")
    assert written() == {"shape": {"kind": "bar", "ends": [3, None]}}
    press(page, "Use the form")
    number(page, "shape ends 2").fill("4")
    press(page, "Write JSON")
    assert written() == {"shape": {"kind": "bar", "ends": [3, 4]}}

    box(page, "Arguments").fill('{"tree": {"name": ""}}')
    press(page, "Use the form")
    expect(page.get_by_role("alert")).to_contain_text("The form can't hold these arguments")
    wanted = {
        "shape": {"kind": "disc", "radius": 0.5},
        "extras": {"id": BIG},
        "tree": {"name": "trunk", "branches": [{"name": "twig"}]},
        "limit": BIG,
    }
    box(page, "Arguments").fill(json.dumps(wanted))
    press(page, "Use the form")
    expect(box(page, "tree branches 1 name")).to_have_value("twig")
    call(page, "build")
    assert arguments_sent(page, client) == [wanted]


def test_json_that_is_no_object_is_not_sent_and_the_page_goes_on(page, url, client):
    start(page, url, "test/kinds")
    press(page, "Write JSON")
    for text in ("null", "[]", "3", str(BIG), '"text"', " "):
        box(page, "Arguments").fill(text)
        press(page, "Call add")
        assert "a JSON object" in box(page, "Arguments").evaluate("box => box.validationMessage")
    box(page, "Arguments").fill('{"amount": 1}')
    call(page, "add")
    assert arguments_sent(page, client) == [{"amount": 1}]


def test_a_transcript_that_is_being_read_stays_put_while_another_plays(page, url, client):
    episode = client.reset("test/long")
    for _ in range(60):
        episode.step({"tool": "tick"})
    page.goto(f"{url}/#/episode/{episode.id}")
    entries = page.locator(".transcript li")
    expect(entries.last).to_be_in_viewport()
    entries.first.scroll_into_view_if_needed()
    episode.step({"tool": "tick"})
    expect(entries.last).to_contain_text("61: ")
    wait_for_a_poll(page)
    expect(entries.first).to_contain_text("11: ")
    expect(entries.first).to_be_in_viewport()


def test_one_of_128_tools_is_found_and_an_authors_markup_stays_text(page, url):
    page.goto(url)
    expect(page.locator(".family", has_text="acme")).to_contain_text(MARKUP)
    press(page, "Play acme/workshop")
    expect(page.locator(".tool-list li")).to_have_count(128)
    page.get_by_role("searchbox", name="Find a tool").fill("ONERROR")
    expect(page.locator(".tool-list li")).to_have_text(["refuse"])
    press(page, "refuse")
    choose(page, MARKUP, MARKUP)
    call(page, "refuse")
    for place in (".task", ".picked", ".given", ".result", ".components", ".feedback"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_stopping_gives_the_last_grade_and_there_may_be_no_best_play(page, url):
    start(page, url, "test/chat")
    expect(page.get_by_role("button", name="Best play")).to_have_count(0)
    press(page, "who")
    call(page, "who")
    press(page, "say")
    box(page, "text").fill(f"Hello, {page.locator('.result').inner_text()}")
    call(page, "say")
    press(page, "Stop here")
    page.keyboard.press("Space")  # The focus is on the button that does nothing.
    wait_for_a_poll(page)
    expect_steps(page, 2)
    press(page, "Stop here")
    press(page, "End the episode")
    expect(page.locator(".notice.over")).to_contain_text("a score of 1.000")
    expect(page.locator(".transcript li").last).to_contain_text("The agent stopped.")


def test_a_crash_in_the_environment_uses_no_step(page, url):
    start(page, url, "test/faults")
    press(page, "fail")
    press(page, "Call fail")
    expect(page.get_by_role("alert")).to_contain_text("The environment's own code failed")
    press(page, "ok")
    call(page, "ok")
    expect(page.locator(".result")).to_have_text("1")


def test_the_random_agent_plays_an_environment(page, url):
    page.goto(url)
    press(page, "Watch an agent play test/dataset")
    expect(page.locator(".notice.over")).to_contain_text("Episode over")


def test_a_users_own_office_gets_the_desk_and_its_own_tools(page, url):
    start(page, url, "acme/front-desk")
    page.get_by_role("tab", name="Calls").click()
    page.get_by_text("Call any tool").click()
    press(page, "brew")
    number(page, "cups").fill("2")
    call(page, "brew")
    expect(page.locator(".status")).to_contain_text("2 cups are ready.")
    expect(page.locator("time")).to_have_text("08:01")


def test_a_long_episode_is_read_once_and_a_long_result_on_request(page, url, client):
    episode = client.reset("test/long")
    for _ in range(2000):
        episode.step({"tool": "tick"})
    page.goto(f"{url}/#/episode/{episode.id}")
    expect(page.locator(".transcript li").last).to_contain_text("2000: ")
    assert page.locator("main *").count() < 2000

    answers = []
    page.on("response", lambda answer: "/episodes/" in answer.url and answers.append(answer))
    episode.step({"tool": "shout", "arguments": {"kib": 256}})
    expect(page.locator(".transcript li").last).to_contain_text("shout")
    wait_for_a_poll(page)
    assert sum(len(answer.body()) for answer in answers) < 20_000
    press(page, "Show 246,144 more characters")
    expect(page.get_by_role("button", name="more characters")).to_have_count(0)
    assert page.locator(".result p").last.text_content() == "<b>a</b>" * 128 * 256

    page.get_by_role("slider").fill("700")
    expect(page.locator(".transcript li").last).to_contain_text("700: ")
    page.locator(".transcript").get_by_role("button", name="650 earlier steps").click()
    expect(page.locator(".transcript li").first).to_contain_text("601: ")
