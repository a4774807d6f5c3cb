// Every step, with the one that shows split into its components.

import { heading, reward } from "../controls.js";
import { fill, h, reveal } from "../dom.js";
import { FAMILIES } from "../families/index.js";
import { label, sign, signed } from "../format.js";
import { empty } from "../states.js";

export function stepsCard(player) {
  const list = h("ol.steps");
  const nothing = empty("pulse", "No steps yet", "Each reward will show here, part by part.");

  function update() {
    const { episode, shown } = player;
    nothing.hidden = episode.steps.length > 0;
    fill(
      list,
      episode.steps.map((step, index) => {
        const isShown = index + 1 === shown;
        const head = h(
          "button.step-head",
          {
            "aria-expanded": isShown,
            "data-key": index + 1,
            onclick: () => player.show(index + 1),
          },
          h("span.step-number", {}, index + 1),
          stepTitle(episode, step),
        );
        return h("li", { class: isShown && "shown" }, head, isShown && breakdown(step));
      }),
    );
    reveal(list, list.querySelector(".shown"));
  }
  return { element: h("section.card.history", {}, heading("Steps"), list, nothing), update };
}

export function stepTitle(episode, step) {
  const [verb, object] = FAMILIES[episode.family].describe(step.action, episode.first_observation);
  return [h("span.step-action", {}, h("strong", {}, verb), " ", object), reward(step.reward)];
}

export function breakdown(step) {
  const parts = Object.entries(step.components).map(([name, value]) => [label(name), value]);
  const clamped = step.reward - parts.reduce((sum, [, value]) => sum + value, 0);
  if (sign(clamped) !== "nil") parts.push(["Kept within bounds", clamped]);
  const largest = Math.max(0.25, ...parts.map(([, value]) => Math.abs(value)));
  const rows = parts.map(([name, value]) =>
    h(
      "li",
      { class: sign(value) },
      h("span", {}, name),
      h("span.bar", { "--share": Math.abs(value) / largest }),
      h("span.amount", {}, signed(value)),
    ),
  );
  return h("div.breakdown", {}, h("ul.components", {}, rows), h("p.feedback", {}, step.feedback));
}
