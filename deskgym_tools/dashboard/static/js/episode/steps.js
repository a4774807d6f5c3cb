// Every step, with the one that shows split into its components.

import { heading, reward } from "../controls.js";
import { fill, h, reveal } from "../dom.js";
import { FAMILIES } from "../families/index.js";
import { label, sign, signed } from "../format.js";
import { empty } from "../states.js";

// One scale for all bars, so that steps can be compared by eye.
const FULL_BAR = 0.4;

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
  const parts = Object.entries(step.components);
  const clamped = step.reward - parts.reduce((sum, [, value]) => sum + value, 0);
  const row = (name, value, tone) =>
    h(
      "li",
      { class: tone },
      h("span", {}, name),
      h("span.bar", {
        class: value < 0 && "left",
        "--share": Math.min(1, Math.abs(value) / FULL_BAR),
      }),
      h("span.amount", {}, signed(value)),
    );
  const rows = [
    parts.map(([name, value]) => row(label(name), value, sign(value))),
    sign(clamped) !== "nil" && row("Clamping", clamped, "nil"),
  ];
  return h("div.breakdown", {}, h("ul.components", {}, rows), h("p.feedback", {}, step.feedback));
}
