// This episode beside the best play of its instance, step by step.

import { fill, h } from "../dom.js";
import { viewOf } from "../views/index.js";
import { score } from "../format.js";
import { breakdown, stepTitle } from "./breakdown.js";
import { shownRewards } from "./figures.js";
import { moreSteps } from "./stretch.js";

const AT_A_TIME = 100;

/** `name` is what the best play is called. */
export function comparison(player, name) {
  const element = h("section.card.comparison");
  let listed = AT_A_TIME;

  function update() {
    const { episode, best, comparing } = player;
    element.hidden = !comparing;
    if (!comparing) return fill(element);
    const plays = [episode.steps, best];
    const rewards = plays.map(shownRewards);
    const longest = Math.max(...plays.map((steps) => steps.length));
    const rows = [...Array(Math.min(longest, listed)).keys()].map((index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("span.step-number", {}, index + 1)),
        plays.map((steps, side) => cell(episode, steps, index, rewards[side][index])),
      ),
    );
    const head = [h("td"), total("This episode", episode.steps, "own"), total(name, best, "best")];
    fill(
      element,
      h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
      moreSteps(longest - listed, "later", () => {
        listed += AT_A_TIME;
        update();
      }),
    );
  }
  return { element, update };
}

function total(name, steps, kind) {
  const reached = h("strong", {}, score(steps.at(-1)?.score ?? 0));
  return h("th", { scope: "col", class: kind }, name, reached);
}

function cell(episode, steps, index, earned) {
  const step = steps[index];
  if (!step) {
    return h("td.untaken", {}, steps.at(-1)?.done ? "The episode had ended" : "Not taken yet");
  }
  // An author's components are those of the score, and would repeat in every row.
  const isExplained = episode.family !== "tools" || index === steps.length - 1;
  return h(
    "td",
    {},
    h("div.step-head", {}, stepTitle(episode, step, earned)),
    viewOf(episode).detail?.(step, episode.first_observation),
    isExplained && breakdown(episode, step, earned),
  );
}
