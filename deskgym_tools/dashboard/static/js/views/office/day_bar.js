// The clock, the steps of the day, and the buttons that let time pass.

import { confirmed } from "../../confirmation.js";
import { fill, h } from "../../dom.js";
import { scrubber } from "../../episode/score.js";
import { callButton } from "./actions.js";
import { longDay, minuteOf } from "./dates.js";
import { CLOSES, OPENS } from "./results.js";

const SHORT_WAIT = 15;
const FINISHING = {
  question: "Finish the day?",
  consequence: "The day ends and is graded. Whatever is still to do goes undone.",
  verb: "End the day",
};
const WAITING = {
  question: "Wait for mail?",
  consequence: `If no more mail comes before ${CLOSES}, the day ends and is graded.`,
  verb: "Wait",
};

export function dayBar(desk) {
  const [face, buttons, steps] = [h("div.clock-face"), h("div.row"), scrubber(desk.player)];
  const count = h("small");

  /** A button for a call that may end the day. With a `warning`, it asks first. */
  function timeButton(symbol, text, tool, given, warning) {
    const onclick = async () => {
      if (!warning || (await confirmed(warning))) desk.call(tool, given);
    };
    return callButton(desk, symbol, text, tool, given, { onclick });
  }

  function update() {
    const { known, player } = desk;
    const minutesLeft = minuteOf(CLOSES) - minuteOf(known.time);
    const passed = 1 - minutesLeft / (minuteOf(CLOSES) - minuteOf(OPENS));
    fill(
      face,
      h("time", {}, known.time),
      h(
        "span",
        {},
        longDay(known.today),
        known.unread > 0 && h("span.tag.accent", {}, `${known.unread} unread`),
      ),
      h("span.meter", { "--share": passed, title: `The day runs from ${OPENS} to ${CLOSES}` }),
    );
    fill(count, `Call ${player.shown} of ${player.episode.max_steps ?? player.length}`);
    const lastWait = minutesLeft <= SHORT_WAIT && WAITING;
    fill(
      buttons,
      timeButton("clock", `Wait ${SHORT_WAIT} min`, "wait", { minutes: SHORT_WAIT }, lastWait),
      timeButton("inbox", "Wait for mail", "wait", {}, WAITING),
      timeButton("flag", "Finish the day", "finish", {}, FINISHING),
    );
    steps.update();
  }
  return {
    element: h("header.day-bar", {}, face, h("div.replay", {}, steps.element, count), buttons),
    update,
  };
}
