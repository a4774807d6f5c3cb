// The score over time, and the controls that step back through it.

import { chart } from "../chart.js";
import { iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { score } from "../format.js";

const scores = (episode) => [0, ...episode.steps.map((step) => step.score)];

export function scoreCard(player) {
  const figures = h("div");
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Step to show",
    oninput: () => player.show(slider.valueAsNumber),
  });
  const back = iconButton("back", "Previous step", {
    onclick: () => player.show(player.shown - 1),
  });
  const on = iconButton("forward", "Next step", { onclick: () => player.show(player.shown + 1) });

  function update() {
    const { episode, best, shown, length } = player;
    const [own, width] = [scores(episode), episode.max_steps];
    fill(
      figures,
      h(
        "div.figures",
        {},
        figure("Score", score(own[shown]), "own"),
        best && figure("Best", score(scores(best).at(-1)), "best"),
        figure("Step", `${shown} / ${width}`, "count"),
      ),
      chart({
        name: `The score after each step: ${own.map(score).join(", ")}`,
        lines: [
          ...(best ? [{ values: scores(best), kind: "best" }] : []),
          { values: own, kind: "own", marked: shown },
        ],
        width,
        top: 1,
        dots: true,
        yLabels: ["1", "0.5", "0"],
        xLabels: width <= 12 ? [...Array(width + 1).keys()] : [0, width],
      }),
    );
    Object.assign(slider, { max: length, value: shown, disabled: length === 0 });
    // Not `disabled`, which would drop the keyboard's focus at either end.
    back.ariaDisabled = String(shown === 0);
    on.ariaDisabled = String(shown === length);
  }
  return {
    element: h("section.card.score", {}, figures, h("div.scrubber", {}, back, slider, on)),
    update,
  };
}

function figure(name, value, kind) {
  return h("div.figure", { class: kind }, h("span.eyebrow", {}, name), h("strong", {}, value));
}
