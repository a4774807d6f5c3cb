// A line chart that stretches to its box. Its labels are HTML, so they keep their size.

import { h, svg } from "./dom.js";

/** `lines` is [{ values, kind, marked }]: a value for each x from 0, a class, and the x to mark. */
export function chart({ name, lines, width, top, xLabels, yLabels, dots = false }) {
  const point = (value, x) => `${(100 * x) / width} ${100 - (100 * value) / top}`;
  const dot = (selector, value, x) => svg(selector, { d: `M${point(value, x)}h0` });
  const drawn = lines.map(({ values, kind, marked }) => {
    const path = `M${values.map(point).join("L")}`;
    return svg(
      "g",
      { class: kind },
      svg("path.area", { d: `${path}V100H0z` }),
      svg("path.line", { d: path }),
      marked != null && dot("path.halo", values[marked], marked),
      dots && values.map((value, x) => dot("path.dot", value, x)),
    );
  });
  return h(
    "div.chart",
    { role: "img", "aria-label": name },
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
