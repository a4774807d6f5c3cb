// Pick a scenario and a seed.

import { choices, field, form, iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { linkTo, randomSeed, startEpisode } from "../episode/start.js";
import { inWords } from "../errors.js";
import { problem } from "../states.js";
import { forThisTab } from "../storage.js";
import { scenarioCards } from "./scenario_cards.js";

const LARGEST_SEED = 2n ** 64n - 1n;
const FILTERED_FROM = 40;

export function homePage({ session, signal }) {
  const [trouble, cards] = [h("div"), h("div.cards")];
  const last = forThisTab.get("instance") ?? { seed: "0", split: "train" };
  const seed = h("input", {
    name: "seed",
    value: last.seed,
    required: true,
    inputmode: "numeric",
    pattern: "\\s*[0-9]{1,20}\\s*",
    title: "A whole number, 0 or more",
  });
  const picker = form(
    "form.picker",
    () => page.querySelector(".scenario-play").focus(),
    field("Seed", seed),
    iconButton("dice", "Random seed", {
      "data-repeats": true,
      onclick: () => (seed.value = randomSeed()),
    }),
    choices(
      "radio",
      "split",
      "Split",
      [
        ["train", "Train"],
        ["test", "Test"],
      ],
      last.split,
    ),
  );

  async function start(scenario, options) {
    if (page.ariaBusy || !picker.reportValidity()) return;
    if (BigInt(seed.value) > LARGEST_SEED) return complain(`A seed is at most ${LARGEST_SEED}.`);
    const instance = Object.fromEntries(new FormData(picker));
    forThisTab.set("instance", instance);
    page.ariaBusy = "true";
    try {
      await startEpisode({ scenario, ...instance }, options);
    } catch (error) {
      complain(inWords(error));
    }
    page.ariaBusy = null;
  }

  function complain(text) {
    fill(trouble, problem(text));
    trouble.scrollIntoView({ block: "center" });
  }

  const filter = h("input.filter", {
    type: "search",
    placeholder: "Find a scenario",
    "aria-label": "Find a scenario",
    oninput: showCards,
  });

  function showCards() {
    const words = filter.value.trim().toLowerCase();
    const found = session.scenarios.filter(({ name, description }) =>
      `${name} ${description}`.toLowerCase().includes(words),
    );
    filter.hidden = session.scenarios.length < FILTERED_FROM && !words;
    fill(
      cards,
      found.length > 0
        ? scenarioCards(found, session, start)
        : h("p.none", {}, "There is no such scenario."),
    );
  }
  showCards();
  addEventListener("scenarioschange", showCards, { signal });

  const page = h(
    "div.home",
    {},
    h(
      "section.hero",
      {},
      h(
        "div",
        {},
        h("h1", {}, "Take a seat at the agent's desk"),
        h("p", {}, "Play the episodes that your agent trains on, and see what every move earns."),
      ),
      picker,
    ),
    trouble,
    filter,
    cards,
    opener(),
  );
  return page;
}

function opener() {
  const input = h("input", {
    name: "episode",
    required: true,
    placeholder: "An episode's id or link",
    pattern: "\\s*(.*#/episode/)?[\\w.\\-]+(\\?step=\\d+)?\\s*",
    title: "An episode's id or link",
  });
  return form(
    "form.opener",
    (data) => (location.hash = linkTo(data.get("episode").trim().split("/").at(-1))),
    field("Open an episode that any client started", input),
    h("button.button", {}, "Open"),
  );
}
