// A run's mean score against a numeric label. Each point is a link to its episodes.

import { chart } from "../chart.js";
import { heading } from "../controls.js";
import { h } from "../dom.js";
import { plural, score } from "../format.js";
import { axisFor } from "../ranges.js";
import { linkToRows } from "./links.js";

export const rangeName = (label, start, end) =>
  start === end ? `${label} ${start}` : `${label} ${start} to ${end}`;

/** `labels` are those that the curve could be drawn against. */
export function curveCard({ low, high, points, score_range }, labels, asked, ask) {
  const options = labels.map((name) =>
    h("option", { selected: name === asked.by, value: name }, name),
  );
  const onchange = ({ target }) => ask({ by: target.value, start: "", end: "" });
  const by = h(
    "select",
    { "aria-label": "The curve's label", "data-key": "by", onchange },
    options,
  );
  const links = points.map(({ start, end, score: mean, episodes }) => ({
    href: linkToRows({ ...asked, start, end, page: "" }),
    name: `${rangeName(asked.by, start, end)}: ${score(mean)} over ${plural(episodes, "episode")}`,
  }));
  const picked = points.findIndex(({ start }) => String(start) === asked.start);
  const line = {
    values: points.map((point) => point.score),
    xs: points.map((point) => point.at - low),
    kind: "own",
    marked: picked < 0 ? null : picked,
    links,
  };
  return [
    heading(
      `Mean score by ${asked.by}`,
      h("small", {}, "Pick a point to list its episodes"),
      labels.length > 1 && by,
    ),
    chart({
      name: "The learning curve",
      lines: points.length > 0 ? [line] : [],
      width: high - low,
      ...axisFor(score_range, line.values),
      dots: true,
      xLabels: [low, high],
    }),
  ];
}
