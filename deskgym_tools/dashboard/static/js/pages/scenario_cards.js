// The scenarios on the home page: a card for each suite of environments, and for each typed family.

import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { agentsFor } from "../episode/start.js";
import { label, plural } from "../format.js";
import { icon } from "../icons.js";
import { TYPED } from "../views/index.js";
import * as office from "../views/office/index.js";

const BUILT_IN = { gen: "Generated", classic: "Classic" };

const suiteOf = ({ name }) => (name.includes("/") ? name.split("/")[0] : "");

const withoutSuite = ({ name }) => name.slice(name.indexOf("/") + 1);

export function scenarioCards(scenarios, session, start) {
  const row = (scenario, title) =>
    scenarioRow(scenario, title, agentsFor(scenario, session)[0], start);
  const plugins = scenarios.filter(({ family }) => !(family in TYPED));
  const suites = Map.groupBy(plugins, suiteOf);
  const days = suites
    .get("office")
    ?.map((day) => row(day, label(withoutSuite(day)).replace(/^Level-/, "Level ")));
  suites.delete("office");
  const own = [...suites].map(([suite, environments]) => {
    const rows = environments.map((scenario) => row(scenario, withoutSuite(scenario)));
    const view = { name: "tools", about: plural(rows.length, "environment") };
    return card(view, suite || "Environments", h("ul", {}, rows), rows.length > 3);
  });
  const families = Object.values(TYPED).map((view) => {
    const own = scenarios.filter(({ family }) => family === view.name);
    return own.length > 0 && card(view, label(view.name), familyLists(own, row));
  });
  return [
    own.length > 0 && h("div.families", {}, own),
    days && card(office, "The office", h("ul", {}, days), true),
    h("div.families", {}, families),
  ];
}

/** Only our own names are made pretty, since two of a user's could come out the same. */
function familyLists(scenarios, row) {
  const suites = Map.groupBy(scenarios, suiteOf);
  const order = new Set([
    ...Object.keys(BUILT_IN).filter((suite) => suites.has(suite)),
    ...suites.keys(),
  ]);
  return [...order].map((suite) => {
    const title = (scenario) => {
      const short = withoutSuite(scenario);
      return Object.hasOwn(BUILT_IN, suite)
        ? label(short.replace(`${scenario.family}-`, ""))
        : short;
    };
    return [
      h("h3.eyebrow", {}, { ...BUILT_IN, custom: "Your own" }[suite] ?? suite),
      h(
        "ul",
        {},
        suites.get(suite).map((scenario) => row(scenario, title(scenario))),
      ),
    ];
  });
}

function card({ name, about }, title, lists, isWide) {
  const head = [h("span.family-icon", {}, icon(name)), h("h2", {}, title), h("p", {}, about)];
  return h(
    "section.card.family",
    { "data-view": name, class: isWide && "wide" },
    h("header", {}, head),
    lists,
  );
}

function scenarioRow({ name, description, max_steps }, title, agent, start) {
  return h(
    "li.scenario",
    {},
    h(
      "button.scenario-play",
      {
        "aria-label": `Play ${name}`,
        title: `Play ${name}`,
        "data-key": name,
        onclick: () => start(name),
      },
      h("strong", {}, title, h("small", {}, plural(max_steps, "step"))),
      h("span", {}, description),
      icon("play"),
    ),
    iconButton("robot", `Watch an agent play ${name}`, {
      class: "quiet",
      onclick: () => start(name, { watch: agent }),
    }),
  );
}
