// A range of scores is [low, high], with null for an end that is infinite.

import { meter } from "./controls.js";
import { h } from "./dom.js";
import { score } from "./format.js";

const tick = (value) => String(Number(value.toPrecision(6)));

/** The `bottom`, `top` and `yLabels` of a chart that holds both the range's ends and the values. */
export function axisFor([low, high], values) {
  const seen = [low, high, ...values].filter((value) => value !== null);
  let [bottom, top] = seen.length > 0 ? [Math.min(...seen), Math.max(...seen)] : [0, 0];
  if (bottom === top) [bottom, top] = high === null ? [bottom, top + 1] : [bottom - 1, top];
  const unit = 10 ** Math.floor(Math.log10(top - bottom));
  if (low === null) bottom = Math.floor(bottom / unit) * unit;
  if (high === null) top = Math.ceil(top / unit) * unit;
  return { bottom, top, yLabels: [top, (top + bottom) / 2, bottom].map(tick) };
}

/** A score for a table's cell. If its range has two ends, a bar shows where it stands. */
export function scoreInRange(value, [low, high]) {
  const bar = low !== null && high !== null && meter((value - low) / (high - low));
  return h("span.row", {}, bar, score(value));
}
