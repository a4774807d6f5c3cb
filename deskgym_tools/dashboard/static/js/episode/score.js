// The score over time, and the controls that step back through it.

import { chart } from "../chart.js";
import { iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { score } from "../format.js";
import { axisFor } from "../ranges.js";

const scores = (steps) => [0, ...steps.map((step) => step.score)];
const MOST_DOTS = 30;

export function scrubber(player) {
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Step to show",
    oninput: () => player.show(slider.valueAsNumber),
  });
  const back = iconButton("back", "Previous step", {
    "data-repeats": true,
    onclick: () => player.show(player.shown - 1),
  });
  const on = iconButton("forward", "Next step", {
    "data-repeats": true,
    onclick: () => player.show(player.shown + 1),
  });

  function update() {
    const { shown, length } = player;
    Object.assign(slider, { max: length, value: shown, disabled: length === 0 });
    // Not `disabled`, which would drop the keyboard's focus at either end.
    back.ariaDisabled = String(shown === 0);
    on.ariaDisabled = String(shown === length);
  }
  return { element: h("div.scrubber", {}, back, slider, on), update };
}

export function scoreCard(player) {
  const [figures, steps] = [h("div"), scrubber(player)];

  function update() {
    const { episode, best, shown, length } = player;
    const own = scores(episode.steps);
    // Most long episodes end well before their limit, so the chart grows as it is needed.
    const needed = MOST_DOTS * Math.ceil(Math.max(1, length, best?.length ?? 0) / MOST_DOTS);
    const width = Math.min(episode.max_steps, needed);
    fill(
      figures,
      h(
        "div.figures",
        {},
        figure("Score", score(own[shown]), "own"),
        best && figure("Best", score(scores(best).at(-1)), "best"),
        figure("Step", `${shown} / ${episode.max_steps}`, "count"),
      ),
      chart({
        name: `The score after the latest steps: ${own.slice(-MOST_DOTS).map(score).join(", ")}`,
        lines: [
          ...(best ? [{ values: scores(best), kind: "best" }] : []),
          { values: own, kind: "own", marked: shown },
        ],
        width,
        ...axisFor(episode.score_range, [...own, ...scores(best ?? [])]),
        dots: width <= MOST_DOTS,
        xLabels: width <= 12 ? [...Array(width + 1).keys()] : [0, width],
      }),
    );
    steps.update();
  }
  return { element: h("section.card.score", {}, figures, steps.element), update };
}

export function figure(name, value, kind) {
  return h("div.figure", { class: kind }, h("span.eyebrow", {}, name), h("strong", {}, value));
}
