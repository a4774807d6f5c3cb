// A saved episode from its start: as calls and results, or as the messages that a model had.

import { reward } from "../controls.js";
import { fill, h } from "../dom.js";
import { shownRewards } from "../episode/figures.js";
import { count, label, plural, sign } from "../format.js";
import { isObject, parse } from "../json.js";
import { call, result } from "../views/transcript.js";

const AT_A_TIME = 200;
const ROLES = { system: "System", user: "Environment", tool: "Result", assistant: "Model" };

/** Each step with its reward, and the tries between the steps that were refused or crashed. */
export function stepsAsTalk(episode) {
  const { first_observation, steps, refusals, crashes, fault, family, answers } = episode;
  const verdictsOn = (number) =>
    answers
      ?.filter(({ step, by_grade }) => by_grade && step === number)
      .map(({ role, text }) => h("p.feedback", {}, h("strong", {}, `The ${role}: `), text));
  const rewards = shownRewards(steps);
  const failedBefore = (number) => [
    ...refusals
      .filter(({ step }) => step === number)
      .map(
        ({ reason }) =>
          () =>
            failedTry("No action", reason),
      ),
    ...crashes
      .filter(({ step }) => step === number)
      .map(
        ({ message, action }) =>
          () =>
            failedTry("Crashed", message, action),
      ),
  ];
  const taken = (step, index) => () =>
    h(
      "li",
      {},
      h("span.step-number", {}, index + 1),
      h(
        "div.step-head",
        {},
        call(step.action),
        sign(rewards[index]) !== "nil" && reward(rewards[index]),
      ),
      result(step),
      family !== "tools" && step.feedback && h("p.feedback", {}, step.feedback),
      verdictsOn(index + 1),
    );
  return talk([
    () =>
      message(
        "The task",
        text(first_observation.instructions, first_observation.instruction_images),
      ),
    ...steps.flatMap((step, index) => [...failedBefore(index + 1), taken(step, index)]),
    ...failedBefore(steps.length + 1),
    ...(fault?.action ? [() => failedTry("Not graded", fault.message, fault.action)] : []),
  ]);
}

/** What a model was shown and what it wrote, with its reasoning. */
export function modelsTalk({ messages, replies, input_tokens, output_tokens, repairs }) {
  const written = messages.filter(({ role }) => role === "assistant");
  // A program may make calls on the side, whose replies are in no message.
  const linesUp = written.length === replies.length;
  const entries = messages.map((each) => () => {
    // The conversation leaves out reasoning, which the replies have as they came.
    const reply = (linesUp && replies[written.indexOf(each)]) || each;
    const reasoning = reply.reasoning_content ?? reply.reasoning;
    return message(
      [ROLES[each.role] ?? each.role, each.weight === 0 && h("span.tag.high", {}, "Refused")],
      reasoning &&
        h(
          "details",
          { open: true },
          h("summary", {}, "Reasoning"),
          h("p.prose", {}, asText(reasoning)),
        ),
      each.content && content(each.content),
      each.tool_calls?.map(modelsCall),
    );
  });
  const facts = [
    input_tokens !== null && `${plural(input_tokens, "token")} in`,
    output_tokens !== null && `${count(output_tokens)} out`,
    ...Object.entries(repairs).map(
      ([name, times]) => `${label(name)}: repaired ${plural(times, "time")}`,
    ),
  ];
  return [h("p.usage", {}, facts.filter(Boolean).join(" · ")), talk(entries)];
}

function modelsCall({ function: { name, arguments: written } }) {
  let given = written;
  try {
    given = parse(written);
  } catch {
    // What is no JSON text is shown as it stands.
  }
  return call({ tool: name, arguments: isObject(given) ? given : { arguments: written } });
}

const asText = (content) =>
  typeof content === "string" ? content : JSON.stringify(content, null, 2);

const text = (message, images) => result({ observation: { message, images }, characters_cut: 0 });

/** A message's content is a text, or a list of parts. Only the run's own pictures are loaded. */
function content(given) {
  if (!Array.isArray(given)) return text(asText(given));
  return given.map((part) => {
    const path = part?.image_url?.url;
    if (/^images\/\w+\.\w+$/.test(path)) return text("", [{ offset: 0, path }]);
    return text(asText(part?.text ?? part));
  });
}

const message = (speaker, ...parts) => h("li.message", {}, h("span.eyebrow", {}, speaker), parts);

/** A typed family's action has no tool, and is shown as its fields. */
function failedTry(what, reason, action) {
  const tried =
    action && call(action.tool ? { arguments: {}, ...action } : { tool: "", arguments: action });
  return message(h("span.tag.high", {}, what), tried, text(reason));
}

/** `entries` are functions that draw one each. A long episode's are drawn as they are asked for. */
function talk(entries) {
  const [list, more] = [h("ol"), h("div")];
  function showMore() {
    const drawn = list.children.length;
    list.append(...entries.slice(drawn, drawn + AT_A_TIME).map((draw) => draw()));
    const left = entries.length - list.children.length;
    const attributes = { onclick: showMore, "data-key": "more", "data-repeats": true };
    fill(more, left > 0 && h("button.more", attributes, `${count(left)} more`));
  }
  showMore();
  return h("div.transcript.talk", {}, list, more);
}
