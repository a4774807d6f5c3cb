// An episode of a saved run: its conversation, with its grade and the best play beside it.

import { get } from "../api.js";
import { tabButtons } from "../controls.js";
import { fill, h } from "../dom.js";
import { comparison } from "../episode/comparison.js";
import { Player } from "../episode/player.js";
import { episodeTitle } from "../episode/title.js";
import { bestName } from "../episode/toolbar.js";
import { icon } from "../icons.js";
import { modelsTalk, stepsAsTalk } from "../run/conversation.js";
import { bestCard, gradeCard, instanceCard } from "../run/grade.js";
import { linkToLastRows } from "../run/links.js";
import { viewOf } from "../views/index.js";

/** `id` is as the URL has it, with its special characters escaped. */
export async function savedEpisodePage({ session, signal, id }) {
  const episode = await get(`episode?id=${id}`);
  const player = Object.assign(new Player(episode, signal), {
    standing: "closed",
    best: episode.best,
    comparing: true,
  });
  const view = viewOf(episode);
  const best = bestName(episode, session) || "Best play";
  if (!signal.aborted) document.title = `${episode.id} · Deskgym`;

  // Each tab is made when it is first opened, and gives an `element` and perhaps an `update`.
  const card = (content) => ({ element: h("section.card", {}, content) });
  const makers = {
    conversation: () => card(stepsAsTalk(episode)),
    ...(episode.transcript && {
      "the model's messages": () => card(modelsTalk(episode.transcript)),
    }),
    ...(view.name === "office" && { desk: () => view.board(player, { mayLoadBest: false }) }),
    ...(episode.best && { "side by side": () => comparison(player, best) }),
  };
  const made = {};
  const [tabs, pane] = [h("div.tabs.card", { role: "tablist" }), h("div", { role: "tabpanel" })];

  function show(name) {
    made[name] ??= makers[name]();
    player.onChange = () => made[name].update?.();
    player.onChange();
    page.dataset.tab = name;
    fill(tabs, tabButtons(Object.keys(makers), name, show));
    fill(pane, made[name].element);
  }

  const back = h("a.button", { href: linkToLastRows() }, icon("back"), "All episodes");
  const page = h(
    "div.episode.saved",
    { "data-view": view.name },
    h("header.toolbar", {}, episodeTitle(episode, session).elements, back),
    h("div.stage", {}, tabs, pane),
    h(
      "aside",
      { "aria-label": "Grade and best play" },
      gradeCard(episode),
      instanceCard(episode),
      bestCard(episode, best),
    ),
  );
  show("conversation");
  return page;
}
