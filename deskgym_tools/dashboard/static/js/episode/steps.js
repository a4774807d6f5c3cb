// The steps, with the one that shows split into its components.

import { heading, reward } from "../controls.js";
import { fill, h, reveal } from "../dom.js";
import { viewOf } from "../views/index.js";
import { score, signed } from "../format.js";
import { empty } from "../states.js";
import { breakdown, stepTitle } from "./breakdown.js";
import { shownRewards, sum } from "./figures.js";
import { moreSteps, stretchAround } from "./stretch.js";

const LISTED = 100;

export function stepsCard(player) {
  const [list, total, footer] = [h("div.step-list"), h("small.total"), h("p.score-rule")];
  const nothing = empty("pulse", "No steps yet", "Each reward will show here, part by part.");
  let drawn;

  function update() {
    const { episode, shown, length } = player;
    if (drawn === `${shown}/${length}`) return;
    drawn = `${shown}/${length}`;
    const rewards = shownRewards(episode.steps);
    const { first, end, indexes } = stretchAround(shown, length, LISTED);
    const rows = indexes.map((index) => {
      const [step, number] = [episode.steps[index], index + 1];
      const head = h(
        "button.step-head",
        {
          "aria-expanded": number === shown,
          "data-key": number,
          onclick: () => player.pin(number),
        },
        h("span.step-number", {}, number),
        stepTitle(episode, episode.steps, index),
        reward(rewards[index]),
      );
      if (number !== shown) return h("li", {}, head);
      return h("li.shown", {}, head, breakdown(episode, step, rewards[index]));
    });
    fill(
      list,
      moreSteps(first, "earlier", () => player.show(first)),
      h("ol.steps", {}, rows),
      moreSteps(length - end, "later", () => player.show(end + 1)),
    );
    reveal(list, list.querySelector(".shown"));
    nothing.hidden = length > 0;
    fill(total, length > 0 && `${signed(sum(rewards))} in all`);
    footer.hidden = score(Math.abs(sum(rewards) - (episode.steps.at(-1)?.score ?? 0))) === "0.000";
    fill(footer, "The score is not the sum of the rewards. ", viewOf(episode).scoreRule);
  }
  const element = h("section.card.history", {}, heading("Steps", total), list, nothing, footer);
  return { element, update };
}
