// The episode's name, and what can be done with it.

import { button, heading, iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { label } from "../format.js";
import { icon } from "../icons.js";
import { isGenerated } from "./start.js";

export function toolbar(player, session) {
  const { scenario, family, seed, split, first_observation } = player.episode;
  const agent = h(
    "select",
    { "aria-label": "Baseline agent" },
    session.agents.map((name) => h("option", { value: name }, `${label(name)} agent`)),
  );
  const [watch, actions] = [h("span"), h("span.row")];
  const copied = h("span.copied", { role: "status" });
  const about = session.scenarios.find(({ name }) => name === scenario)?.description;

  const rules = h(
    "dialog.card.rules",
    { closedby: "any", "aria-label": "Rules" },
    heading(
      "The rules, as the agent reads them",
      iconButton("close", "Close", { class: "quiet", onclick: () => rules.close() }),
    ),
    h("p.prose", {}, first_observation.instructions),
  );

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(location.href);
      fill(copied, "Link copied");
      setTimeout(() => fill(copied), 2000);
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP, and from frames.
      prompt("The link to this episode", location.href);
    }
  }

  function update() {
    const { watching, comparing, isOver } = player;
    agent.disabled = Boolean(watching) || isOver;
    fill(
      watch,
      button(watching ? "pause" : "play", watching ? "Pause" : "Watch", {
        "data-key": "watch",
        disabled: isOver,
        onclick: () => (watching ? player.stopWatching() : player.watch(agent.value)),
      }),
    );
    fill(
      actions,
      button("fork", "Fork", {
        title: "Start a new episode from the step that shows",
        onclick: () => player.fork(),
      }),
      session.role === "operator" &&
        button("best", "Best play", {
          "aria-pressed": comparing,
          onclick: () => player.compare(!comparing),
        }),
      iconButton("link", "Copy link", { onclick: copyLink }),
    );
  }

  const element = h(
    "header.toolbar",
    {},
    h("span.family-icon", {}, icon(family)),
    h(
      "div.title",
      {},
      h(
        "div.row",
        {},
        h("h1", {}, scenario),
        isGenerated(scenario) && [h("span.tag", {}, `seed ${seed}`), h("span.tag", {}, split)],
      ),
      h("p", {}, about),
    ),
    h(
      "div.row.actions",
      {},
      button("rules", "Rules", { onclick: () => rules.showModal() }),
      h("span.joined", {}, agent, watch),
      actions,
      copied,
    ),
    rules,
  );
  return { element, update };
}
