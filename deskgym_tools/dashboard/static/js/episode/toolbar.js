// What can be done with an episode on a stack, beside its name.

import { button, heading, iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { label } from "../format.js";
import { withPictures } from "../pictures.js";
import { agentsFor, linkTo, scenarioNamed, whyNoFork } from "./start.js";
import { episodeTitle } from "./title.js";

const BEST = { optimum: "Best play", best_known: "Best known play" };

/** What the scenario's reference play is called, if it has one and this role may see it. */
export const bestName = ({ scenario }, session) =>
  session.role !== "agent" && BEST[scenarioNamed(scenario, session)?.reference];

/** The same, unless playing it could act on the outside world. */
export const playableBest = (episode, session) =>
  !scenarioNamed(episode.scenario, session)?.refuses_forks && bestName(episode, session);

export function toolbar(player, session) {
  const { id, first_observation } = player.episode;
  const agent = h(
    "select",
    { "aria-label": "Baseline agent" },
    agentsFor(player.episode, session).map((name) =>
      h("option", { value: name }, `${label(name)} agent`),
    ),
  );
  const [watch, actions] = [h("span"), h("span.row")];
  const title = episodeTitle(player.episode, session);
  const best = playableBest(player.episode, session);

  const rules = h(
    "dialog.card.rules",
    { closedby: "any", "aria-label": "Rules" },
    heading(
      "The rules, as the agent reads them",
      iconButton("close", "Close", { class: "quiet", onclick: () => rules.close() }),
    ),
    h(
      "p.prose",
      {},
      withPictures(
        first_observation.instructions,
        first_observation.instruction_images,
        (text) => text,
      ),
    ),
  );

  function copyLink() {
    title.copy("Link", new URL(linkTo(id, player.length > 0 ? player.shown : null), location).href);
  }

  function update() {
    const { watching, comparing, isOurs } = player;
    const noFork = whyNoFork(player, session);
    agent.disabled = Boolean(watching) || !isOurs;
    fill(
      watch,
      button(watching ? "pause" : "play", watching ? "Pause" : "Watch", {
        "data-key": "watch",
        title: isOurs ? "Let this agent play on" : "An agent can play on only where you could",
        disabled: !isOurs,
        onclick: () => (watching ? player.stopWatching() : player.watch(agent.value)),
      }),
    );
    fill(
      actions,
      button("fork", "Fork", {
        title: noFork || "Start a new episode from the step that shows",
        disabled: Boolean(noFork),
        onclick: () => player.fork(),
      }),
      best &&
        button("best", best, {
          "aria-pressed": comparing,
          onclick: () => player.compare(!comparing),
        }),
      iconButton("link", "Copy a link to this step", { onclick: copyLink }),
    );
  }

  const element = h(
    "header.toolbar",
    {},
    title.elements,
    h(
      "div.row.actions",
      {},
      button("rules", "Rules", { onclick: () => rules.showModal() }),
      h("span.joined", {}, agent, watch),
      actions,
    ),
    rules,
  );
  return { element, update };
}
