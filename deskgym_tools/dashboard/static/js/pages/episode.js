// An episode: its family's view, with the score and the steps beside it.

import { get, poll } from "../api.js";
import { fill, h } from "../dom.js";
import { comparison } from "../episode/comparison.js";
import { Player } from "../episode/player.js";
import { scoreCard } from "../episode/score.js";
import { linkTo, takeWatch } from "../episode/start.js";
import { statusLine } from "../episode/status.js";
import { stepsCard } from "../episode/steps.js";
import { toolbar } from "../episode/toolbar.js";
import { FAMILIES } from "../families/index.js";

export async function episodePage({ session, signal, id, step }) {
  const player = new Player(await get(`episodes/${id}`), step, signal);
  const { scenario, family } = player.episode;
  document.title = `${scenario} · Deskgym`;

  // Each part has an `element`, and an `update` that brings it in line with the player.
  const board = FAMILIES[family].board(player);
  const parts = [
    toolbar(player, session),
    statusLine(player),
    scoreCard(player),
    stepsCard(player),
  ];
  const [head, status, score, steps] = parts.map((part) => part.element);
  const beside = h("div");
  const page = h(
    "div.episode",
    { "data-family": family },
    head,
    h("div.stage", {}, status, beside, board.element),
    h("aside", { "aria-label": "Score and steps" }, score, steps),
  );

  player.onChange = () => {
    const hadFocus = page.contains(document.activeElement);
    page.ariaBusy = player.busy ? "true" : null;
    board.element.hidden = player.comparing;
    fill(beside, player.comparing && comparison(player));
    for (const part of [...parts, board]) part.update();
    const focused = document.activeElement;
    const isUsable = page.contains(focused) && !focused.closest(":disabled, [hidden]");
    if (hadFocus && !isUsable) status.focus({ preventScroll: true });
    const link = linkTo(id) + (player.isLatest ? "" : `?step=${player.shown}`);
    if (link !== location.hash && location.hash.startsWith(linkTo(id))) {
      history.replaceState(null, "", link);
    }
  };
  player.onChange();
  poll(2000, signal, () => player.catchUp());
  if (takeWatch(id)) player.watch(session.agents[0]);
  return page;
}
