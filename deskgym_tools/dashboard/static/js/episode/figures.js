// A step's figures, rounded so that those on the page add up.

import { score, sign } from "../format.js";

const rounded = (value) => Number(score(value));

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Each reward is the change in the rounded total: six sixths show as 1.000, not 1.002. */
export function shownRewards(steps) {
  let total = 0;
  return steps.map(({ reward }) => {
    const before = rounded(total);
    total += reward;
    return rounded(rounded(total) - before);
  });
}

/** [name, value] pairs that add up to the shown reward. The largest takes up the rounding. */
export function shownParts(parts, reward) {
  const shown = parts.map(([name, value]) => [name, rounded(value)]);
  const largest = shown.toSorted((a, b) => Math.abs(b[1]) - Math.abs(a[1]))[0];
  if (largest) largest[1] += reward - sum(shown.map(([, value]) => value));
  return shown;
}

/** What a limit added to the sum of a step's components, or took from it. */
export function remainder({ reward, components }) {
  const rest = reward - sum(Object.values(components));
  return sign(rest) === "nil" ? 0 : rest;
}
