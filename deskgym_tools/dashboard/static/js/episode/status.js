// The line above the board: what just happened, and what can be done next.

import { isPassing } from "../api.js";
import { button, reward } from "../controls.js";
import { fill, h } from "../dom.js";
import { score } from "../format.js";
import { icon } from "../icons.js";
import { problem } from "../states.js";
import { isGenerated } from "./start.js";

export function statusLine(player) {
  const [trouble, line] = [h("div"), h("div", { role: "status" })];
  let drawn = {};

  // Drawn only when it changes, since a screen reader reads out whatever is drawn here.
  function update() {
    const { error, shown, length, watching } = player;
    if (error !== drawn.error) {
      const advice = isPassing(error) && "It is safe to try again.";
      fill(trouble, error && problem(error, advice));
    }
    const state = [shown, length, watching?.agent].join();
    if (state !== drawn.state) fill(line, notice(player));
    drawn = { error, state };
  }
  return { element: h("div.status", { tabindex: -1 }, trouble, line), update };
}

function notice(player) {
  const { shown, length, episode, watching } = player;
  const step = episode.steps[shown - 1];
  const { message } = player.observations.at(-1);
  const say = (...text) => h("span.said", {}, text);
  if (!player.isLatest) {
    return h(
      "div.notice.past",
      {},
      icon("clock"),
      say(h("strong", {}, shown ? `After step ${shown} of ${length}. ` : "The start. "), message),
      button("fork", "Fork from here", { onclick: () => player.fork() }),
      button("forward", "Latest", { onclick: () => player.show(length) }),
    );
  }
  if (player.isOver) {
    const ending = step.truncated ? "Out of steps" : "Episode over";
    const again = isGenerated(episode.scenario) ? "Play another seed" : "Play again";
    return h(
      "div.notice.over",
      {},
      icon("check"),
      say(h("strong", {}, `${ending}, with a score of ${score(step.score)}. `), message),
      button("play", again, { class: "primary", onclick: () => player.playAgain() }),
    );
  }
  return h(
    "div.notice",
    {},
    icon(watching ? "robot" : "play"),
    say(
      h("strong", {}, watching ? `The ${watching.agent} agent is playing. ` : "Your move. "),
      message,
    ),
    step && reward(step.reward),
  );
}
