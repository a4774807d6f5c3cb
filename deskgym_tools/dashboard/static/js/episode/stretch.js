// An episode may have thousands of steps, so a list of them shows a stretch at a time.

import { h } from "../dom.js";
import { count } from "../format.js";

/** The indexes from `first` up to `end` that hold `index`, `size` at most. */
export function stretchAround(index, length, size) {
  const end = Math.min(length, Math.max(size, index + Math.ceil(size / 2)));
  const first = Math.max(0, end - size);
  return { first, end, indexes: Array.from({ length: end - first }, (_, n) => first + n) };
}

/** A button that stands for steps that are left out. */
export function moreSteps(number, side, onclick) {
  const text = `${count(number)} ${side} ${number === 1 ? "step" : "steps"}`;
  return number > 0 && h("button.more", { onclick, "data-key": side, "data-repeats": true }, text);
}
