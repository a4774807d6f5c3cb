"""`deskgym view` in Chromium, on runs that `eval` and `collect` wrote."""

import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

import httpx
import pytest
from playwright.sync_api import expect

from agent_client import Client, local_stack
from checks.viewing import measure, play_days, write_training_run
from deskgym_tools.evaluation.folder import Run
from tests.dashboard_play import press
from tests.deskgym_tools.dashboard.commands import deskgym, viewing
from tests.evaluations import episodes
from tests.mock_model import MockModel, calls, fails, says

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>' OR 1=1 --%"
TASKS = "gen/tasks-easy"
STEPS, GROUP = (0, 5, 100), 20
SAVED_RUNS = sorted(file.parent for file in Path(__file__).parents[2].rglob("run.json"))


def evaluated(address, run, scenario, *flags):
    stack = ("--address", address, "--out", run, "--scenario", scenario)
    deskgym("eval", *stack, *flags)
    return episodes(run)


@pytest.fixture(scope="module")
def training(tmp_path_factory):
    """A collected run that learns: at each training step, more of its plays are the best one."""
    run = tmp_path_factory.mktemp("training") / "exp7"
    with local_stack(keep_closed=600) as address, Client(address) as client:
        for stage, step in enumerate(STEPS):
            for seed in range(GROUP):
                labels = {"step": step, "group": MARKUP if seed == 3 else "plain"}
                with client.reset(TASKS, seed, labels=labels) as episode:
                    if seed < stage * GROUP // 2:
                        for action in client.solve(TASKS, seed).actions:
                            episode.step(action)
                    else:
                        episode.step({"command": "add", "title": MARKUP if seed == 12 else "Junk"})
        assert deskgym("collect", "--address", address, "--out", run).returncode == 0
    with viewing(run, tmp_path_factory.mktemp("scratch")) as process:
        yield process.url, episodes(run)


def rows(page):
    return page.locator(".found tbody tr")


def column(page, number):
    return page.locator(f".found tbody td:nth-child({number})")


def find(page, name, value):
    page.get_by_label(name, exact=True).fill(str(value))
    page.keyboard.press("Enter")


def expect_found(page, words):
    expect(page.locator(".found h2")).to_contain_text(words)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def test_the_table_is_filtered_by_text_seed_id_score_and_label(page, training):
    url, saved = training
    page.goto(url)
    expect_found(page, "60 episodes")
    find(page, "Text", MARKUP.upper())
    expect(column(page, 3)).to_have_text(["12", "12"])
    press(page, "Clear")
    expect_found(page, "60 episodes")

    find(page, "Seed", 3)
    expect_found(page, "3 episodes")
    find(page, "Score from", 0.5)
    expect(column(page, 4)).to_have_text(["1.000", "1.000"])
    press(page, "Clear")
    find(page, "Id", saved[7]["episode_id"][-12:])
    expect(column(page, 1)).to_have_text([saved[7]["episode_id"]])

    press(page, "Clear")
    page.get_by_role("combobox", name="Label", exact=True).select_option("group")
    find(page, "Its value", MARKUP)
    expect(column(page, 7)).to_contain_text([MARKUP] * 3)
    expect(page.locator("main img, main b")).to_have_count(0)

    find(page, "Seed", 4)
    expect_found(page, "No episodes")
    find(page, "Seed", 2**64)
    expect(page.get_by_role("alert")).to_contain_text("seed: Input should be less than")


def test_numbers_are_sorted_as_numbers_and_back_returns_to_the_same_rows(page, training):
    url, _ = training
    page.goto(url)
    press(page, "Seed")
    press(page, "Seed")
    expect(column(page, 3).first).to_have_text("19")
    press(page, "Labels, by step")
    press(page, "Next page")
    expect(column(page, 7)).to_contain_text(["step=100"] * 10)

    listed = column(page, 1).all_inner_texts()
    page.get_by_role("link", name=listed[0]).click()
    expect(page.locator(".episode-id code")).to_have_text(listed[0])
    page.go_back()
    expect(column(page, 1)).to_have_text(listed)
    page.get_by_role("link", name=listed[1]).click()
    page.get_by_role("link", name="All episodes").click()
    expect(column(page, 1)).to_have_text(listed)


def test_a_point_of_the_curve_leads_to_its_episodes(page, training):
    url, _ = training
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto(url)
    points = page.get_by_role("group", name="The learning curve").get_by_role("link")
    expect(points).to_have_text(
        [
            f"step {step}: {mean} over 20 episodes"
            for step, mean in zip(STEPS, ("0.000", "0.500", "1.000"), strict=True)
        ]
    )
    place = points.nth(1).bounding_box()
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    expect_found(page, "20 episodesmean 0.500")
    expect(points).to_have_count(3)

    find(page, "Seed", 12)
    expect(points.nth(1)).to_have_text("step 5: 0.000 over 1 episode")
    rows(page).get_by_role("link").click()
    expect(page.locator(".talk .call")).to_contain_text(MARKUP)
    expect(page.locator(".best-play")).to_contain_text("deskgym rescore")
    expect(page.locator("main img, main b")).to_have_count(0)
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 375


def test_a_day_in_the_office_is_read_with_its_grade_its_desk_and_the_best_play(
    page, address, tmp_path
):
    flags = ("--agent", "random", "--seeds", "4")
    (day,) = evaluated(address, tmp_path / "run", "office/level-3", *flags)
    requests = [line for line in day["feedback"][-1].splitlines() if " | kind: " in line]
    with viewing(tmp_path / "run", tmp_path) as process:
        page.goto(process.url)
        expect(page.locator(".curve")).to_be_hidden()
        page.get_by_role("link", name="office/level-3:4:0").click()
        expect(page.locator(".talk")).to_be_visible()
        assert page.locator(".talk .result p").all_text_contents() == day["observations"]
        expect(page.locator(".grade .figure.own strong")).to_have_text(f"{day['score']:.3f}")
        expect(page.locator(".grade :is(.missed, .done)")).to_have_count(len(requests))
        expect(page.locator(".best-play li")).to_have_count(len(day["best"]["actions"]))

        open_tab(page, "Side by side")
        for _, mail, subject, *_ in (line.split(" | ") for line in requests):
            topic = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=mail))
            expect(topic.locator("[data-play='Best play']")).to_contain_text(f"{mail} “{subject}”")
        open_tab(page, "Desk")
        expect(page.locator(".outcome :is(.missed, .done)")).to_have_count(len(requests))
        page.get_by_role("slider").fill("0")
        expect(page.locator("time")).to_have_text("08:00")
        expect(page.get_by_role("button", name="Finish the day")).to_be_disabled()


def test_a_models_messages_are_shown_with_its_reasoning_and_what_went_wrong(
    page, plugin_address, tmp_path
):
    with MockModel() as model:
        model.will(
            calls("ok", "{", reasoning_content=MARKUP),
            calls("fail", "{}"),
            calls("ok", "{}", reasoning_content="Third time lucky."),
            says("That is all."),
        )
        flags = ("--agent", "llm", "--base-url", model.url, "--model", "tiny", "--seeds", "0")
        (saved,) = evaluated(plugin_address, tmp_path / "run", "test/faults", *flags)
    with viewing(tmp_path / "run", tmp_path) as process:
        page.goto(process.url)
        rows(page).get_by_role("link").click()
        entries = page.locator(".talk li")
        expect(entries.nth(1)).to_contain_text(f"No action{saved['refusals'][0]['reason']}")
        expect(entries.nth(2)).to_contain_text("Crashedfail")
        expect(entries.nth(3).locator(".call")).to_have_text("ok")

        open_tab(page, "The model's messages")
        expect(entries).to_have_count(len(saved["transcript"]["messages"]))
        expect(entries.filter(has_text=MARKUP)).to_contain_text("Refused")
        expect(entries.filter(has_text="Third time lucky.").locator(".call")).to_have_text("ok")
        expect(entries.last).to_contain_text("That is all.")
        expect(page.locator("main img, main b")).to_have_count(0)


def test_an_unscored_episode_shows_its_cause(page, address, tmp_path):
    with MockModel() as model:
        model.will(calls("act", '{"command": "list"}'), fails(400, "The model fell over."))
        flags = ("--agent", "llm", "--base-url", model.url, "--model", "tiny", "--seeds", "0")
        (saved,) = evaluated(address, tmp_path / "run", TASKS, *flags)
    with viewing(tmp_path / "run", tmp_path) as process:
        page.goto(process.url)
        page.get_by_role("combobox", name="Outcome").select_option("unscored")
        rows(page).get_by_role("link").click()
        expect(page.locator(".grade")).to_contain_text(saved["fault"]["message"])
        expect(page.locator(".grade .figure.own")).to_have_count(0)


@pytest.mark.parametrize("run", SAVED_RUNS, ids=lambda run: run.name)
def test_every_episode_of_an_earlier_releases_run_is_read(page, run, tmp_path):
    with viewing(run, tmp_path) as process:
        page.goto(process.url)
        expect(rows(page)).to_have_count(min(50, len(list(Run(run).records()))))
        for link in [each.get_attribute("href") for each in rows(page).get_by_role("link").all()]:
            page.goto(f"{process.url}/{link}")
            expect(page.locator(".episode-id code")).to_have_text(unquote(link.split("/")[-1]))
            for tab in page.get_by_role("tablist").first.get_by_role("tab").all():
                tab.click()
                expect(page.get_by_role("tabpanel")).not_to_be_empty()


def test_it_answers_no_other_site_and_leaves_nothing_behind(page, address, tmp_path):
    run = tmp_path / "run"
    evaluated(address, run, TASKS, "--seeds", "0")
    with viewing(run, tmp_path) as process:
        for header in ({"Host": "example.com"}, {"Sec-Fetch-Site": "cross-site"}):
            assert (
                httpx.get(f"{process.url}/web/api/episodes", headers=header, timeout=60).status_code
                == 403
            )
        page.goto(f"{process.url}/#/episode/unknown")
        expect(page.get_by_role("heading", name="There is no such episode")).to_be_visible()
        page.get_by_role("link", name="All episodes").click()
        expect(rows(page)).to_have_count(1)
        assert "can't listen" in deskgym("view", run, "--port", process.port).stderr
        shutil.rmtree(run)
        rows(page).get_by_role("link").click()
        expect(page.get_by_role("alert")).to_contain_text("The run was changed or moved")

        assert list(tmp_path.glob("deskgym-*"))
        assert process.stop() == 0
        assert not list(tmp_path.glob("deskgym-*"))
        expect(page.locator("#outage")).to_contain_text("deskgym view has stopped")
    assert "is no run's folder" in deskgym("view", run).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
def test_the_measurement_finds_every_episode_at_a_small_size(tmp_path):
    write_training_run(play_days(2, tmp_path / "days"), 120, tmp_path / "run")
    measure(tmp_path / "run", 120)  # It exits if an answer has the wrong number of episodes.
    assert len(episodes(tmp_path / "run")) == 120
