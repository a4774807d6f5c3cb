// Pick a scenario and a seed.

import { choices, field, form, iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { linkTo, randomSeed, startEpisode } from "../episode/start.js";
import { FAMILIES } from "../families/index.js";
import { label, plural } from "../format.js";
import { icon } from "../icons.js";
import { problem } from "../states.js";
import { forThisTab } from "../storage.js";

const SUITES = { gen: "Generated", classic: "Classic", custom: "Your own" };

export function homePage({ session }) {
  const trouble = h("div");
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
    iconButton("dice", "Random seed", { onclick: () => (seed.value = randomSeed()) }),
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
    const instance = Object.fromEntries(new FormData(picker));
    forThisTab.set("instance", instance);
    page.ariaBusy = "true";
    try {
      await startEpisode({ scenario, ...instance }, options);
    } catch (error) {
      fill(trouble, problem(error));
      trouble.scrollIntoView({ block: "center" });
    }
    page.ariaBusy = null;
  }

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
    h(
      "div.families",
      {},
      Object.keys(FAMILIES).map((family) => familyCard(family, session.scenarios, start)),
    ),
    opener(),
  );
  return page;
}

function familyCard(family, scenarios, start) {
  const suites = Object.entries(SUITES).map(([suite, title]) => {
    const own = scenarios.filter((s) => s.family === family && s.name.startsWith(`${suite}/`));
    const rows = own.map((scenario) => scenarioRow(scenario, start));
    return own.length > 0 && [h("h3.eyebrow", {}, title), h("ul", {}, rows)];
  });
  return h(
    "section.card.family",
    { "data-family": family },
    h(
      "header",
      {},
      h("span.family-icon", {}, icon(family)),
      h("h2", {}, label(family)),
      h("p", {}, FAMILIES[family].about),
    ),
    suites,
  );
}

function scenarioRow({ name, family, description, max_steps }, start) {
  const short = name.slice(name.indexOf("/") + 1).replace(`${family}-`, "");
  return h(
    "li.scenario",
    {},
    h(
      "button.scenario-play",
      { "aria-label": `Play ${name}`, title: `Play ${name}`, onclick: () => start(name) },
      h("strong", {}, label(short), h("small", {}, plural(max_steps, "step"))),
      h("span", {}, description),
      icon("play"),
    ),
    iconButton("robot", `Watch an agent play ${name}`, {
      class: "quiet",
      onclick: () => start(name, { watch: true }),
    }),
  );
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
