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
import { isSeeded, whyNoFork } from "./start.js";

export function statusLine(player, session) {
  const [trouble, line] = [h("div"), h("div", { role: "status" })];
  let drawn = {};

  // Drawn only when it changes, since a screen reader reads out whatever is drawn here.
  function update() {
    const { error, shown, length, watching, standing, isOurs, isBrowsing, isLost } = player;
    const state = [shown, length, watching?.agent, standing, isOurs, isBrowsing, isLost].join();
    if (error !== drawn.error || state !== drawn.state) fill(trouble, error && failure(player));
    if (state !== drawn.state) fill(line, notice(player, session));
    drawn = { error, state };
  }
  return { element: h("div.status", { tabindex: -1 }, trouble, line), update };
}

function failure(player) {
  const { error, episode } = player;
  const { move, form } = error.attempt ?? {};
  const isMended = error.reason === "not_taken";
  const isUnknown = isPassing(error) || error.reason === "unanswered";
  const text = [
    isMended ? "Deskgym answers again." : inWords(error),
    isUnknown && " It is safe to try again.",
    move?.action &&
      h(
        "span.unsent-action",
        {},
        h("strong", {}, isUnknown ? "Not confirmed: " : "Not sent: "),
        viewOf(episode).describe(move.action, episode, episode.steps).join(" "),
      ),
  ];
  const canRepeat = (isUnknown || isMended) && move?.action && player.isPlayable;
  const element = problem(
    text,
    canRepeat && button("send", "Send again", { onclick: () => player.act(move.action, form) }),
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
    player.isBrowsing && button("eye", "Follow the play", { onclick: () => player.stopBrowsing() }),
    actions,
    shown > 0 && why(player),
  );
}

function situation(player, session) {
  const { shown, length, episode, watching, standing } = player;
  const noFork = whyNoFork(player, session);
  const fork = (text) => !noFork && button("fork", text, { onclick: () => player.fork() });
  const sameSeed = (attributes) =>
    button("play", isSeeded(episode.scenario, session) ? "Play this seed" : "Play it afresh", {
      ...attributes,
      onclick: () => player.playAgain(false),
    });
  if (!player.isLatest) {
    const latest = button("forward", "Latest", { onclick: () => player.show(length) });
    const title = shown ? `After step ${shown} of ${length}.` : "The start.";
    const actions = [fork("Fork from here") || sameSeed(), latest];
    return { kind: "past", symbol: "clock", title, text: noFork, actions };
  }
  if (player.isOver) {
    const last = episode.steps.at(-1);
    const isCutOff = last.truncated && episode.family !== "life" && episode.max_steps > 1;
    const verdict = { true: " A success.", false: " Not a success." }[last.success] ?? "";
    const cutOff = length < episode.max_steps ? "Cut off by its environment" : "Out of steps";
    const title = `${isCutOff ? cutOff : "Episode over"}, with a score of ${score(last.score)}.${verdict}`;
    const newSeed = button("dice", "Play another seed", {
      class: "primary",
      onclick: () => player.playAgain(true),
    });
    const actions = [sameSeed(), isSeeded(episode.scenario, session) && newSeed];
    return { kind: "over", symbol: "flag", title, text: noFork, actions };
  }
  if (player.isLost) {
    const text = "Its process is gone, so it can't go on and has no final score.";
    const actions = sameSeed({ class: "primary" });
    return { kind: "past", symbol: "lock", title: "This episode is lost.", text, actions };
  }
  if (standing !== "open") {
    const { title, text = "" } = closing(player, session);
    const actions = sameSeed({ class: "primary" });
    return { kind: "past", symbol: "lock", title, text: `${text} ${noFork}`, actions };
  }
  if (!player.isOurs) {
    return {
      kind: "following",
      symbol: "eye",
      title: "Following, read-only.",
      text: player.isFromDashboard
        ? "If you take over and play, its player's next step is refused."
        : `A program plays this episode. ${noFork || "To try your own moves, play a fork."}`,
      actions: [
        fork("Play a fork"),
        player.isFromDashboard && button("play", "Take over", { onclick: () => player.takeOver() }),
      ],
    };
  }
  if (watching) return { symbol: "robot", title: `The ${watching.agent} agent is playing.` };
  return { symbol: "play", title: "Your move.", text: noFork };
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
