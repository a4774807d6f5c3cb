// The whole stack at work, for operators.

import { get, poll } from "../api.js";
import { chart } from "../chart.js";
import { heading, labelTags } from "../controls.js";
import { fill, h } from "../dom.js";
import { isSeeded, linkTo } from "../episode/start.js";
import { inWords } from "../errors.js";
import { count } from "../format.js";
import { scoreInRange } from "../ranges.js";
import { empty, problem } from "../states.js";

const SECONDS_APART = 2;
const SAMPLES = 60;

export async function livePage({ session, signal }) {
  if (session.role !== "operator") {
    return empty(
      "lock",
      "This is for operators",
      "An agent's token opens episodes by their links.",
    );
  }
  const [trouble, tiles, throughput, episodes] = [
    h("div"),
    h("div.tiles"),
    h("section.card.throughput"),
    h("section.card"),
  ];
  const rates = [];
  let last = null;

  async function refresh() {
    const now = { ...(await get("activity")), at: performance.now() };
    if (last) {
      rates.push(Math.max(0, (1000 * (now.total_steps - last.total_steps)) / (now.at - last.at)));
      if (rates.length > SAMPLES + 1) rates.shift();
    }
    last = now;
    const rate = rates.at(-1);
    fill(trouble);
    fill(
      tiles,
      tile("Steps a second", rate == null ? "…" : rate < 10 ? rate.toFixed(1) : count(rate)),
      tile("Open episodes", count(now.live_episodes)),
      tile("Steps in all", count(now.total_steps)),
    );
    fill(throughput, heading("Throughput", h("small", {}, "steps a second")), rateChart(rates));
    fill(episodes, heading("Latest episodes"), episodeTable(now.episodes, session));
  }

  await refresh();
  document.title = "Live · Deskgym";
  poll(1000 * SECONDS_APART, signal, () =>
    refresh().catch((error) =>
      fill(trouble, problem(`${inWords(error)} These figures are from before.`)),
    ),
  );
  return h("div.live", {}, h("h1", {}, "Live"), trouble, tiles, throughput, episodes);
}

function tile(name, value) {
  return h("div.card.tile", {}, h("span.eyebrow", {}, name), h("strong", {}, value));
}

function rateChart(rates) {
  const peak = Math.max(2, ...rates);
  const unit = 10 ** Math.floor(Math.log10(peak));
  const top = [2, 4, 6, 8, 10].map((n) => n * unit).find((round) => round >= peak);
  // Until there are enough samples to fill the chart, it shows a shorter time.
  const width = Math.max(10, rates.length - 1);
  const missing = width - (rates.length - 1);
  return chart({
    name: "Steps a second, since this page was opened",
    lines: rates.length > 0 ? [{ values: rates, kind: "own", marked: rates.length - 1 }] : [],
    width,
    top,
    yLabels: [top, top / 2, 0].map(count),
    xLabels: missing ? ["since this page opened"] : [`${width * SECONDS_APART} s ago`, "now"],
  });
}

function episodeTable(episodes, session) {
  if (episodes.length === 0) {
    const play = h("a.button.primary", { href: "#/" }, "Play one");
    return empty("pulse", "No open episodes", "They show here as clients start them.", play);
  }
  const columns = ["Scenario", "Seed", "Steps", "Score", "State", "Id"];
  const rows = episodes.map(({ id, scenario, seed, split, steps_taken, max_steps, ...now }) =>
    h(
      "tr",
      {},
      h("td", {}, h("a", { href: linkTo(id), "data-key": id }, scenario), labelTags(now.labels)),
      h("td", {}, isSeeded(scenario, session) ? `${seed} · ${split}` : "–"),
      h("td", {}, `${steps_taken} / ${max_steps}`),
      h("td", {}, scoreInRange(now.score, now.score_range)),
      h("td", {}, h("span.tag", { class: !now.done && "accent" }, now.done ? "Over" : "Playing")),
      h("td", {}, h("code", {}, id)),
    ),
  );
  return h(
    "table.episodes",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        columns.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", {}, rows),
  );
}
