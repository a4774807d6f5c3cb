// This episode beside the best play of its instance: step by step, or as its view groups the steps.

import { reward } from "../controls.js";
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
  const names = ["This episode", name];
  let listed = AT_A_TIME;

  /** On a narrow screen the two cells stand one above the other, so each carries its play's name. */
  const cells = (contents) =>
    contents.map((content, side) => h("td", { "data-play": names[side] }, content));

  function stepByStep(episode, plays) {
    const rewards = plays.map(shownRewards);
    const longest = Math.max(...plays.map((steps) => steps.length));
    const rows = [...Array(Math.min(longest, listed)).keys()].map((index) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("span.step-number", {}, index + 1)),
        cells(plays.map((steps, side) => oneStep(episode, steps, index, rewards[side][index]))),
      ),
    );
    const showMore = () => {
      listed += AT_A_TIME;
      update();
    };
    return { rows, more: moreSteps(longest - listed, "later", showMore) };
  }

  function byTopic(topics) {
    const rows = topics.map(({ title, sides }) =>
      h("tr", {}, h("th", { scope: "row" }, title), cells(sides)),
    );
    return { rows };
  }

  function update() {
    const { episode, best, comparing } = player;
    element.hidden = !comparing;
    if (!comparing) return fill(element);
    const plays = [episode.steps, best];
    const topics = viewOf(episode).topics?.(episode, plays);
    const { rows, more } = topics ? byTopic(topics) : stepByStep(episode, plays);
    const head = [h("td"), total(names[0], episode.steps, "own"), total(name, best, "best")];
    fill(
      element,
      h(
        "table",
        { class: topics && "by-topic" },
        h("thead", {}, h("tr", {}, head)),
        h("tbody", {}, rows),
      ),
      more,
    );
  }
  return { element, update };
}

function total(name, steps, kind) {
  const reached = h("strong", {}, score(steps.at(-1)?.score ?? 0));
  return h("th", { scope: "col", class: kind }, name, reached);
}

function oneStep(episode, steps, index, earned) {
  const step = steps[index];
  if (!step) return h("p.none", {}, steps.at(-1)?.done ? "The episode had ended" : "Not taken");
  // An author's components are those of the score, and would repeat in every row.
  const isGraded = step.reward !== null;
  const isExplained = episode.family !== "tools" || index === steps.length - 1;
  return [
    h("div.step-head", {}, stepTitle(episode, steps, index), isGraded && reward(earned)),
    viewOf(episode).detail?.(step, episode.first_observation),
    isGraded && isExplained && breakdown(episode, step, earned),
  ];
}
