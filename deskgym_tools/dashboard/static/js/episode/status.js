// The line above the board: what just happened, and what can be done next.

import { isPassing } from "../api.js";
import { button, iconButton, reward } from "../controls.js";
import { fill, h } from "../dom.js";
import { inWords } from "../errors.js";
import { viewOf } from "../views/index.js";
import { plural, score } from "../format.js";
import { icon } from "../icons.js";
import { problem } from "../states.js";
import { breakdown } from "./breakdown.js";
import { shownRewards } from "./figures.js";
import { isSeeded } from "./start.js";

export function statusLine(player, session) {
  const [trouble, line] = [h("div"), h("div", { role: "status" })];
  let drawn = {};

  // Drawn only when it changes, since a screen reader reads out whatever is drawn here.
  function update() {
    const { error, shown, length, watching, standing, isOurs } = player;
    const state = [shown, length, watching?.agent, standing, isOurs].join();
    if (error !== drawn.error || state !== drawn.state) fill(trouble, error && failure(player));
    if (state !== drawn.state) fill(line, notice(player, session));
    drawn = { error, state };
  }
  return { element: h("div.status", { tabindex: -1 }, trouble, line), update };
}

function failure(player) {
  const { error, episode } = player;
  const { move, onTaken } = error.attempt ?? {};
  const isMended = error.reason === "not_taken";
  const isUnknown = isPassing(error);
  const text = [
    isMended ? "Deskgym answers again." : inWords(error),
    isUnknown && " It is safe to try again.",
    move?.action &&
      h(
        "span.unsent-action",
        {},
        h("strong", {}, isUnknown ? "Not confirmed: " : "Not sent: "),
        viewOf(episode).describe(move.action, episode.first_observation).join(" "),
      ),
  ];
  const canRepeat = (isUnknown || isMended) && move?.action && player.isPlayable;
  const element = problem(
    text,
    canRepeat && button("send", "Send again", { onclick: () => player.act(move.action, onTaken) }),
    iconButton("close", "Dismiss", { class: "quiet", onclick: () => player.dismissError() }),
  );
  element.classList.toggle("mended", isMended);
  return element;
}

function notice(player, session) {
  const { kind, symbol, title, text, actions } = situation(player, session);
  const { episode, shown } = player;
  const seen = player.observations.at(-1);
  const message = viewOf(episode).said?.(seen) ?? seen.message;
  return h(
    "div.notice",
    { class: kind },
    icon(symbol),
    h("span.said", {}, h("strong", {}, `${title} `), message, text && h("span.aside", {}, text)),
    actions,
    shown > 0 && why(player),
  );
}

function situation(player, session) {
  const { shown, length, episode, watching, standing } = player;
  const fork = (text) =>
    standing === "open" && button("fork", text, { onclick: () => player.fork() });
  const again = (isNew) =>
    button("play", isNew ? "Play another seed" : "Play it afresh", {
      class: "primary",
      onclick: () => player.playAgain(isNew),
    });
  if (!player.isLatest) {
    const latest = button("forward", "Latest", { onclick: () => player.show(length) });
    const title = shown ? `After step ${shown} of ${length}.` : "The start.";
    return { kind: "past", symbol: "clock", title, actions: [fork("Fork from here"), latest] };
  }
  if (player.isOver) {
    const last = episode.steps.at(-1);
    const isCutOff = last.truncated && episode.family !== "life" && episode.max_steps > 1;
    const verdict = { true: " A success.", false: " Not a success." }[last.success] ?? "";
    const title = `${isCutOff ? "Out of steps" : "Episode over"}, with a score of ${score(last.score)}.${verdict}`;
    const actions = again(isSeeded(episode.scenario, session));
    return { kind: "over", symbol: "flag", title, actions };
  }
  if (standing !== "open") {
    return { kind: "past", symbol: "lock", ...closing(player, session), actions: again(false) };
  }
  if (!player.isOurs) {
    return {
      kind: "following",
      symbol: "eye",
      title: "Following, read-only.",
      text: "If you take over and play, its player's next step is refused.",
      actions: [
        fork("Play a fork"),
        button("play", "Take over", { onclick: () => player.takeOver() }),
      ],
    };
  }
  if (watching) return { symbol: "robot", title: `The ${watching.agent} agent is playing.` };
  return { symbol: "play", title: "Your move." };
}

function closing({ standing, length }, session) {
  const steps = plural(length, "step");
  if (standing === "closed") return { title: `Closed after ${steps}, before its end.` };
  const where = session.role === "operator" ? "A stack" : "For operators, a stack";
  return {
    title: "Closed or expired.",
    text: `This page saw ${steps}, and there may have been more. ${where} that runs with --keep-closed keeps them all.`,
  };
}

/** The reward. Where the list of steps is out of sight, it opens to explain itself. */
function why({ episode, shown }) {
  const earned = shownRewards(episode.steps)[shown - 1];
  const body = h("div");
  const ontoggle = () => fill(body, breakdown(episode, episode.steps[shown - 1], earned));
  const summary = h("summary", {}, reward(earned), h("span", {}, "Why?"));
  return [reward(earned), h("details.why", { ontoggle }, summary, body)];
}
