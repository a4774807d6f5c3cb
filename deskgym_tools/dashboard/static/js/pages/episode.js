// An episode: its view, with the score and the steps beside it.

import { poll } from "../api.js";
import { h } from "../dom.js";
import { comparison } from "../episode/comparison.js";
import { Player } from "../episode/player.js";
import { scoreCard } from "../episode/score.js";
import { linkTo, takeWatch } from "../episode/start.js";
import { statusLine } from "../episode/status.js";
import { stepsCard } from "../episode/steps.js";
import { playableBest, toolbar } from "../episode/toolbar.js";
import { viewOf } from "../views/index.js";

export async function episodePage({ session, signal, id, step }) {
  const player = await Player.open(id, step, signal);
  const view = viewOf(player.episode);
  if (!signal.aborted) document.title = `${player.episode.scenario} · Deskgym`;

  const best = playableBest(player.episode, session);

  // Each part has an `element`, and an `update` that brings it in line with the player.
  const parts = [
    toolbar(player, session),
    statusLine(player, session),
    comparison(player, best),
    view.board(player, { mayLoadBest: Boolean(best) }),
    scoreCard(player),
    stepsCard(player),
  ];
  const [head, status, compared, board, score, steps] = parts.map((part) => part.element);
  const page = h(
    "div.episode",
    { "data-view": view.name },
    head,
    h("div.stage", {}, status, compared, board),
    h("aside", { "aria-label": "Score and steps" }, score, steps),
  );

  player.onChange = () => {
    const hadFocus = page.contains(document.activeElement);
    page.ariaBusy = player.busy ? "true" : null;
    board.hidden = player.comparing;
    for (const part of parts) part.update();
    const focused = document.activeElement;
    const isUsable = page.contains(focused) && !focused.closest(":disabled, [hidden]");
    if (hadFocus && !isUsable) status.focus({ preventScroll: true });
    const link = linkTo(id, player.pinned);
    if (link !== location.hash && location.hash.split("?")[0] === linkTo(id)) {
      history.replaceState(null, "", link);
    }
  };
  player.onChange();
  poll(1000, signal, () => player.catchUp());
  const agent = takeWatch(id);
  if (agent) player.watch(agent);
  return page;
}
