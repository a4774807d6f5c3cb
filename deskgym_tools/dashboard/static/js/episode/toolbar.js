// The episode's name, and what can be done with it.

import { button, heading, iconButton, labelTags } from "../controls.js";
import { fill, h } from "../dom.js";
import { viewOf } from "../views/index.js";
import { label } from "../format.js";
import { icon } from "../icons.js";
import { notesOn } from "./notes.js";
import { agentsFor, isSeeded, linkTo, scenarioNamed } from "./start.js";

const BEST = { optimum: "Best play", best_known: "Best known play" };

/** What the scenario's reference play is called, if it has one and this role may see it. */
export const bestName = ({ scenario }, session) =>
  session.role === "operator" && BEST[scenarioNamed(scenario, session)?.reference];

export function toolbar(player, session) {
  const { id, scenario, seed, split, labels, first_observation } = player.episode;
  const view = viewOf(player.episode);
  const agent = h(
    "select",
    { "aria-label": "Baseline agent" },
    agentsFor(player.episode, session).map((name) =>
      h("option", { value: name }, `${label(name)} agent`),
    ),
  );
  const [watch, actions] = [h("span"), h("span.row")];
  const copied = h("span.copied", { role: "status" });
  const about = scenarioNamed(scenario, session)?.description;
  const best = bestName(player.episode, session);

  const rules = h(
    "dialog.card.rules",
    { closedby: "any", "aria-label": "Rules" },
    heading(
      "The rules, as the agent reads them",
      iconButton("close", "Close", { class: "quiet", onclick: () => rules.close() }),
    ),
    h("p.prose", {}, first_observation.instructions),
  );

  async function copy(what, text) {
    try {
      await navigator.clipboard.writeText(text);
      fill(copied, `${what} copied`);
      setTimeout(() => fill(copied), 2000);
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP, and from frames.
      prompt(what, text);
    }
  }

  function copyLink() {
    copy("Link", new URL(linkTo(id, player.length > 0 ? player.shown : null), location).href);
  }

  function update() {
    const { watching, comparing, isOurs, standing } = player;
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
        title:
          standing === "open"
            ? "Start a new episode from the step that shows"
            : "A closed episode can't be forked",
        disabled: standing !== "open",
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
    h("span.family-icon", {}, icon(view.name)),
    h(
      "div.title",
      {},
      h(
        "div.row",
        {},
        h("h1", {}, scenario),
        isSeeded(scenario, session) && [
          h("span.tag", {}, `seed ${seed}`),
          h("span.tag", {}, split),
        ],
        origin(player.episode),
        labelTags(labels),
      ),
      h("p", {}, about),
      h(
        "div.episode-id",
        {},
        h("code", {}, id),
        h("button.link", { onclick: () => copy("Id", id) }, "Copy the id"),
      ),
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

/** The original's id lets one play it, so only operators and the fork's maker know it. */
function origin({ id, forked_at, forked_from }) {
  if (forked_at == null) return null;
  const original = forked_from ?? notesOn(id).forkedFrom;
  const text = [icon("fork"), `Forked at ${forked_at ? `step ${forked_at}` : "the start"} of `];
  if (!original) return h("span.tag", {}, text, "another episode");
  return h("a.tag.accent", { href: linkTo(original, forked_at) }, text, `…${original.slice(-8)}`);
}
