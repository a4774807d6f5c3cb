// How a saved episode was graded, and the best play of its instance.

import { heading } from "../controls.js";
import { h } from "../dom.js";
import { partRows, stepTitle } from "../episode/breakdown.js";
import { figure } from "../episode/score.js";
import { count, label, plural, score } from "../format.js";
import { problem } from "../states.js";
import { viewOf } from "../views/index.js";

const BEST_STEPS_LISTED = 1000;
const ENDINGS = {
  terminated: "The episode came to its end.",
  truncated: "It was cut off, by its limit of steps or by its environment.",
  stopped: "The agent stopped.",
  unparsed: "The agent's replies held no action.",
  context_overflow: "It no longer fitted in the model's context.",
  closed: "It was closed before its end.",
  crashed: "Three tries in a row took no step, and a call crashed. It is scored as it stood.",
  forfeited: "Its last grade crashed, so it has the lowest score.",
  timed_out: "The program ran out of time.",
  program_failed: "The program exited with an error.",
};

export function outcomeTag({ score, success, ending, cause }) {
  if (cause === "episode_lost") return h("span.tag.high", {}, "Lost");
  if (score === null) return h("span.tag.high", {}, "Unscored");
  if (success === null) return h("span.tag", {}, label(ending ?? ""));
  return h("span.tag", { class: success && "won" }, success ? "Success" : "No success");
}

export function gradeCard(episode) {
  const { optimum, fault, end, score_parts, steps, family } = episode;
  const view = viewOf(episode);
  // An environment's last feedback is on the whole episode. A typed family's is on its step.
  const last = family === "tools" && steps.findLast((step) => step.feedback);
  return h(
    "section.card.grade",
    {},
    heading("Grade", outcomeTag({ ...episode, ending: end, cause: fault?.cause })),
    h(
      "div",
      {},
      h(
        "div.figures",
        {},
        episode.score !== null && figure("Score", score(episode.score), "own"),
        optimum !== null && figure("Best", score(optimum), "best"),
        figure("Steps", count(steps.length), "count"),
      ),
      fault && problem(`${label(fault.cause)}: ${fault.message}`),
      !fault && h("p.explanation", {}, ENDINGS[end]),
      h("ul.components", {}, partRows(score_parts)),
      last && [h("p.feedback", {}, view.feedback?.(last) ?? last.feedback), view.verdicts?.(last)],
    ),
  );
}

/** What the author attached to the instance, and the models that the environment asked. */
export function instanceCard({ fields, models }) {
  const rows = [
    ...Object.entries(fields),
    ...Object.entries(models).map(([role, model]) => [`The ${role}'s model`, model]),
  ];
  const entries = rows.map(([name, text]) => [h("dt", {}, name), h("dd", {}, text)]);
  return (
    rows.length > 0 && h("section.card.instance", {}, heading("Instance"), h("dl", {}, entries))
  );
}

/** `name` is what the best play is called. */
export function bestCard(episode, name) {
  const { best } = episode;
  if (!best) {
    const none = "This run has none. For a collected run, deskgym rescore adds it.";
    return h("section.card.best-play", {}, heading("Best play"), h("p.none", {}, none));
  }
  const listed = best.slice(0, BEST_STEPS_LISTED);
  const rows = listed.map((_, index) =>
    h("li.step-head", {}, h("span.step-number", {}, index + 1), stepTitle(episode, best, index)),
  );
  const part = listed.length < best.length && `the first ${count(listed.length)} of `;
  const size = h("small", {}, part, plural(best.length, "step"));
  return h("section.card.best-play", {}, heading(name, size), h("ol", { tabindex: 0 }, rows));
}
