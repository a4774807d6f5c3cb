// A line chart that stretches to its box. Its labels are HTML, so they keep their size.

import { h, svg } from "./dom.js";

/**
 * `lines` is [{ values, kind, marked }]: a value for each x from 0, a class, and the index to mark.
 * A line may also have `xs`, the x of each value, and `links`, an `{ href, name }` for each.
 */
export function chart({ name, lines, width, bottom = 0, top, xLabels, yLabels, dots = false }) {
  const drawn = lines.map(({ values, kind, marked, xs, links }) => {
    const across = values.map((_, index) => (100 * (xs?.[index] ?? index)) / width);
    const down = values.map((value) => (100 * (top - value)) / (top - bottom));
    const points = values.map((_, index) => `${across[index]} ${down[index]}`);
    const dot = (selector, index) => svg(selector, { d: `M${points[index]}h0` });
    const link = ({ href, name }, index) =>
      svg(
        "a",
        { href, "aria-label": name, "data-key": name },
        svg("title", {}, name),
        dot("path.target", index),
      );
    const path = `M${points.join("L")}`;
    return svg(
      "g",
      { class: kind },
      svg("path.area", { d: `${path}V100H${across[0]}z` }),
      svg("path.line", { d: path }),
      marked != null && dot("path.halo", marked),
      dots && points.map((_, index) => dot("path.dot", index)),
      links?.map(link),
    );
  });
  return h(
    "div.chart",
    { role: lines.some(({ links }) => links) ? "group" : "img", "aria-label": name },
    h(
      "div.chart-y",
      {},
      yLabels.map((text) => h("span", {}, text)),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path.grid", { d: "M0 0H100M0 50H100M0 100H100" }),
      drawn,
    ),
    h(
      "div.chart-x",
      {},
      xLabels.map((text) => h("span", {}, text)),
    ),
  );
}
