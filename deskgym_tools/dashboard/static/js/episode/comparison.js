// This episode beside the best play of its instance, step by step.

import { h } from "../dom.js";
import { FAMILIES } from "../families/index.js";
import { score } from "../format.js";
import { breakdown, stepTitle } from "./steps.js";

export function comparison({ episode, best }) {
  const plays = [episode, best];
  const longest = Math.max(...plays.map((play) => play.steps.length));
  const rows = [...Array(longest).keys()].map((index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("span.step-number", {}, index + 1)),
      plays.map((play) => cell(play, play.steps[index])),
    ),
  );
  const total = (name, play, kind) =>
    h(
      "th",
      { scope: "col", class: kind },
      name,
      h("strong", {}, score(play.steps.at(-1)?.score ?? 0)),
    );
  return h(
    "section.card.comparison",
    {},
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td"),
          total("This episode", episode, "own"),
          total("Best play", best, "best"),
        ),
      ),
      h("tbody", {}, rows),
    ),
  );
}

function cell(play, step) {
  if (!step)
    return h("td.untaken", {}, play.steps.at(-1)?.done ? "The episode had ended" : "Not taken yet");
  const detail = FAMILIES[play.family].detail?.(step.action, play.first_observation);
  return h("td", {}, h("div.step-head", {}, stepTitle(play, step)), detail, breakdown(step));
}
