// One step: what was done, what it earned, and why.

import { h } from "../dom.js";
import { viewOf } from "../views/index.js";
import { label, score, shorten, sign, signed } from "../format.js";
import { remainder, shownParts } from "./figures.js";

// One scale for all bars, so that steps can be compared by eye.
const FULL_BAR = 0.4;

/** `steps` is the play that the step belongs to: the episode's own, or the best play. */
export function stepTitle(episode, steps, index) {
  const { action } = steps[index];
  const [verb, object] = viewOf(episode).describe(action, episode, steps);
  return h("span.step-action", {}, h("strong", {}, verb), " ", shorten(object, 200));
}

export function breakdown(episode, step, earned) {
  const { rows, text } =
    episode.family === "tools" ? scoreParts(step) : rewardParts(episode, step, earned);
  const feedback = viewOf(episode).feedback?.(step) ?? step.feedback;
  return h(
    "div.breakdown",
    {},
    h("ul.components", {}, rows),
    feedback && h("p.feedback", {}, feedback),
    text && h("p.explanation", {}, text),
  );
}

function rewardParts(episode, step, earned) {
  const rest = remainder(step);
  const { name = "Limit", text } = viewOf(episode).explain?.(step, rest) ?? {};
  const parts = Object.entries(step.components).map(([name, value]) => [label(name), value]);
  const rows = shownParts(rest ? [...parts, [name, rest]] : parts, earned).map(([part, value]) => {
    const share = Math.min(1, Math.abs(value) / FULL_BAR);
    const bar = h("span.bar", { class: value < 0 && "left", "--share": share });
    return row(part, bar, signed(value), part === name ? "nil" : sign(value));
  });
  return { rows, text };
}

/** An author's components are parts of the score as it stands, on any scale. */
function scoreParts({ components, score: value }) {
  const rows = partRows(components);
  const what = rows.length > 0 ? "These are parts of the score, which" : "The score";
  return { rows, text: `${what} stands at ${score(value)}.` };
}

/** A row for each part of a score. */
export function partRows(parts) {
  const fullBar = Math.max(1, ...Object.values(parts).map(Math.abs));
  return Object.entries(parts).map(([name, part]) => {
    const bar = h("span.bar.whole", { "--share": Math.abs(part) / fullBar });
    return part < 0
      ? row(label(name), bar, signed(part), "loss")
      : row(label(name), bar, score(part), "own");
  });
}

function row(name, bar, amount, tone) {
  return h("li", { class: tone }, h("span", {}, name), bar, h("span.amount", {}, amount));
}
