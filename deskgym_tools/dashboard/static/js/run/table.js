// One page of a run's episodes.

import { fieldTags, heading, iconButton, labelTags } from "../controls.js";
import { h } from "../dom.js";
import { count, plural, score } from "../format.js";
import { scoreInRange } from "../ranges.js";
import { empty } from "../states.js";
import { outcomeTag } from "./grade.js";
import { linkToEpisode } from "./links.js";

/** `ask(changes)` loads the table again. */
export function episodeTable({ rows, total, mean, page, pages }, asked, ask) {
  if (total === 0)
    return empty("search", "No episodes", "None of the run's episodes is like that.");
  const hasLabels = rows.some(({ labels }) => Object.keys(labels).length > 0);
  const hasFields = rows.some(({ fields }) => Object.keys(fields).length > 0);

  function column(name, sort) {
    if (!sort) return h("th", { scope: "col" }, name);
    const isSorted = asked.sort === sort;
    const direction = asked.descending ? "descending" : "ascending";
    const onclick = () => ask({ sort, descending: isSorted && !asked.descending ? "1" : "" });
    return h(
      "th",
      { scope: "col", "aria-sort": isSorted ? direction : null },
      h("button", { "data-key": sort, onclick }, name),
    );
  }

  function turn(symbol, name, to) {
    const isThere = to >= 1 && to <= pages;
    const onclick = () => isThere && ask({ page: to });
    return iconButton(symbol, name, { "aria-disabled": !isThere, "data-repeats": true, onclick });
  }

  const columns = [
    column("Episode", "id"),
    column("Scenario", "scenario"),
    column("Seed", "seed"),
    column("Score", "score"),
    column("Steps", "steps"),
    column("Outcome"),
    hasLabels && (asked.by ? column(`Labels, by ${asked.by}`, "label") : column("Labels")),
    hasFields && column("Fields"),
  ];
  const pager = h(
    "div.row",
    {},
    turn("back", "Previous page", page - 1),
    h("small", {}, `${count(page)} of ${count(pages)}`),
    turn("forward", "Next page", page + 1),
  );
  const body = rows.map((each) => row(each, hasLabels, hasFields));
  return [
    heading(
      [plural(total, "episode"), mean !== null && h("small", {}, `mean ${score(mean)}`)],
      pages > 1 && pager,
    ),
    h("table", {}, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, body)),
  ];
}

function row(episode, hasLabels, hasFields) {
  const { id, scenario, seed, score: value, steps, labels } = episode;
  return h(
    "tr",
    {},
    h("td", {}, h("a", { href: linkToEpisode(id) }, id)),
    h("td", {}, scenario),
    h("td", { "data-name": "seed" }, seed),
    h("td", {}, value !== null && scoreInRange(value, episode.score_range)),
    h("td", { "data-name": "steps" }, count(steps)),
    h("td", {}, outcomeTag(episode)),
    hasLabels && h("td", {}, h("span.row", {}, labelTags(labels))),
    hasFields && h("td", {}, h("span.row", {}, fieldTags(episode.fields))),
  );
}
