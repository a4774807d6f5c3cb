// What heads an episode's page, live or saved: its name, its labels and its id.

import { labelTags } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { viewOf } from "../views/index.js";
import { notesOn } from "./notes.js";
import { isSeeded, linkTo, scenarioNamed } from "./start.js";

/** Gives the `elements`, and a `copy(what, text)` that says beside the id what it copied. */
export function episodeTitle(episode, session) {
  const { id, scenario, seed, split, labels } = episode;
  const copied = h("span.copied", { role: "status" });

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

  const title = h(
    "div.title",
    {},
    h(
      "div.row",
      {},
      h("h1", {}, scenario),
      isSeeded(scenario, session) && [h("span.tag", {}, `seed ${seed}`), h("span.tag", {}, split)],
      origin(episode),
      labelTags(labels),
    ),
    h("p", {}, scenarioNamed(scenario, session)?.description),
    h(
      "div.episode-id",
      {},
      h("code", {}, id),
      h("button.link", { onclick: () => copy("Id", id) }, "Copy the id"),
      copied,
    ),
  );
  return { elements: [h("span.family-icon", {}, icon(viewOf(episode).name)), title], copy };
}

/** The original's id lets one play it, so only operators and the fork's maker know it. */
function origin({ id, forked_at, forked_from }) {
  if (forked_at == null) return null;
  const original = forked_from ?? notesOn(id).forkedFrom;
  const text = [icon("fork"), `Forked at ${forked_at ? `step ${forked_at}` : "the start"} of `];
  if (!original) return h("span.tag", {}, text, "another episode");
  return h("a.tag.accent", { href: linkTo(original, forked_at) }, text, `…${original.slice(-8)}`);
}
