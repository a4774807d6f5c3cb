"""The figures add up and explain themselves, and there is room to read them."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.dashboard_play import box, expect_steps, press, start


def show(page, url, episode):
    page.goto(f"{url}/#/episode/{episode.id}")
    expect_steps(page, episode.steps_taken)


def total(figures):
    return sum(Decimal(text.replace("−", "-")) for text in figures.all_inner_texts())


def test_the_rewards_and_their_parts_add_up_as_shown(page, url, client):
    plays = ((seed, client.solve("gen/tasks-hard", seed).actions) for seed in range(50))
    seed, actions = next((seed, actions) for seed, actions in plays if len(actions) == 6)
    episode = client.reset("gen/tasks-hard", seed)
    assert [round(episode.step(action).reward, 3) for action in actions] == [0.167] * 6
    show(page, url, episode)

    assert total(page.locator(".steps .reward")) == 1
    for head in page.locator(".steps .step-head").all():
        head.click()
        assert total(page.locator(".shown .amount")) == total(page.locator(".shown .reward"))
    expect(page.locator(".score-rule")).to_be_hidden()


@pytest.mark.parametrize(
    ("scenario", "action", "words"),
    [
        ("gen/tasks-easy", {"command": "add", "title": "Junk"}, "comes off later gains"),
        ("classic/inbox-hard", {"type": "reply", "email_id": "e2"}, "between −0.3 and +0.5"),
        ("classic/inbox-hard", {"type": "reply", "email_id": "e2"}, "60% for the goals"),
        ("gen/life-crisis", {"content": "No."}, "can't add up to less than 0"),
    ],
)
def test_a_limit_or_another_score_is_explained(page, url, client, scenario, action, words):
    episode = client.reset(scenario)
    episode.step(action)
    show(page, url, episode)
    expect(page.locator(".history")).to_contain_text(words)
    assert total(page.locator(".shown .amount")) == total(page.locator(".shown .reward"))


def test_an_early_mistake_in_an_inbox_does_not_look_free(page, url, client):
    right = client.solve("gen/inbox-easy").actions[0]
    episode = client.reset("gen/inbox-easy")
    wrong = "ignore" if right.type == "reply" else "reply"
    assert episode.step({"type": wrong, "email_id": right.email_id}).reward == 0
    show(page, url, episode)
    expect(page.locator(".history")).to_contain_text("shrinks every later reward")


def test_errors_are_in_a_persons_words(page, url):
    page.goto(url)
    box(page, "Seed").fill(str(2**64))
    press(page, "Play gen/inbox-easy")
    expect(page.get_by_role("alert")).to_have_text(f"A seed is at most {2**64 - 1}.")
    page.route("**/episodes", lambda route: route.fulfill(status=502, body="<h1>nginx</h1>"))
    box(page, "Seed").fill("1")
    press(page, "Play gen/inbox-easy")
    expect(page.get_by_role("alert")).to_have_text("The gateway did not answer.")


def test_the_policy_has_room_and_a_phone_shows_the_email_and_the_reason(page, url):
    start(page, url, "gen/inbox-hard")
    assert page.locator(".guide").bounding_box()["height"] > 400

    page.set_viewport_size({"width": 375, "height": 667})
    page.locator(".mail-row").nth(1).click()
    expect(page.locator(".reader .prose")).to_be_in_viewport(ratio=0.9)
    press(page, "Reply")
    page.get_by_text("Why?").click()
    expect(page.locator(".status .feedback")).to_be_in_viewport(ratio=1)
