// A saved run: its learning curve, and a table of its episodes.
//
// What is asked for is kept in the URL, under the names of the server's `Selection`. So Back returns
// to the same rows, and a search can be sent to someone as a link.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { inWords } from "../errors.js";
import { plural } from "../format.js";
import { curveCard } from "../run/curve.js";
import { filterForm } from "../run/filters.js";
import { linkToRows, rememberRows } from "../run/links.js";
import { episodeTable } from "../run/table.js";
import { problem } from "../states.js";

export async function runPage({ session, signal, query = "" }) {
  const { run } = session;
  const [trouble, curve, rows] = [
    h("div.trouble"),
    h("section.card.curve"),
    h("section.card.found"),
  ];
  const filters = h("section.card");
  let asked = {
    by: run.numeric_labels[0] ?? "",
    ...Object.fromEntries(new URLSearchParams(query)),
  };

  /** Changes what is asked for. Any change but that of the page goes back to the first page. */
  function ask(changes) {
    asked = { ...asked, page: "", ...changes };
    history.pushState(null, "", linkToRows(asked));
    load();
  }

  async function load() {
    const loading = asked;
    const isCurrent = () => loading === asked && !signal.aborted;
    const parameters = linkToRows(asked).slice("#/".length);
    rememberRows(asked);
    fill(filters, filterForm(session, asked, ask));
    page.ariaBusy = "true";
    try {
      const found = await get(`episodes${parameters}`);
      if (!isCurrent()) return;
      fill(trouble);
      fill(rows, episodeTable(found, asked, ask));
      const drawn = asked.by && (await get(`curve${parameters}`));
      if (!isCurrent()) return;
      fill(curve, drawn && curveCard(drawn, run.numeric_labels, asked, ask));
    } catch (error) {
      if (!isCurrent()) return;
      fill(trouble, problem(inWords(error)));
      // Rows that answer an earlier question would pass for an answer to this one.
      fill(rows);
      fill(curve);
    }
    page.ariaBusy = null;
  }

  const about = h("p.none", {}, `${plural(run.episodes, "episode")} · ${run.player}`);
  const page = h(
    "div.run",
    {},
    h("header", {}, h("h1", {}, run.name), about),
    curve,
    filters,
    trouble,
    rows,
  );
  document.title = `${run.name} · Deskgym`;
  await load();
  return page;
}
