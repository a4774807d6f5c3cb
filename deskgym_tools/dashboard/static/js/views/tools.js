// Any environment with tools: its task, the calls so far, and a form for the next.

import { confirmed } from "../confirmation.js";
import { button, heading } from "../controls.js";
import { fill, h } from "../dom.js";
import { note, notesOn } from "../episode/notes.js";
import { toolForm } from "../forms/tool_form.js";
import { plural, shorten } from "../format.js";
import { withPictures } from "../pictures.js";
import { FINISH, call, transcript } from "./transcript.js";

const FILTERED_FROM = 12;
const STOPPING = {
  question: "Stop here?",
  consequence: "The episode ends, and gets its final grade.",
  verb: "End the episode",
};

export const name = "tools";
export const scoreRule = "This environment sets its rewards apart from its score.";

export function describe({ tool, arguments: given }) {
  if (tool === FINISH) return ["Stop", ""];
  const values = Object.values(given).map((value) =>
    typeof value === "string" ? value : JSON.stringify(value),
  );
  return [tool, values.join(" · ")];
}

/** The start of a result. The transcript has all of it, but on a phone that is far from the form. */
export function said({ message, is_error, step }) {
  if (is_error) return h("span.refusal", {}, `Refused: ${shorten(message, 200)}`);
  return step > 0 && h("span.on-phones", {}, shorten(message, 100));
}

export const detail = ({ action }) => describe(action)[1].length > 30 && call(action);

export function board(player) {
  const { instructions, instruction_images, message } = player.episode.first_observation;
  const [calls, next] = [transcript(player), toolbox(player)];
  const task = h(
    "p.prose.task",
    { tabindex: 0 },
    withPictures(
      [instructions, message].filter(Boolean).join("\n\n"),
      instruction_images,
      (text) => text,
    ),
  );
  const element = h(
    "div.plugin",
    {},
    h("section.card.calls", {}, heading("The task"), task, calls.element),
    next.element,
  );
  function update() {
    calls.update();
    next.update();
  }
  return { element, update };
}

/** Every tool, and the form of the one that is picked. */
export function toolbox(player) {
  const { id, first_observation } = player.episode;
  const { tools } = first_observation;
  const [list, picked] = [h("ul.tool-list", { "aria-label": "Tools" }), h("div.picked")];
  const filter = h("input", {
    type: "search",
    placeholder: "Find a tool",
    "aria-label": "Find a tool",
    oninput: showList,
  });
  const stop = button("flag", "Stop here", {
    title: "End the episode, and get its final grade",
    onclick: async () => {
      if (await confirmed(STOPPING)) player.act({ tool: FINISH, arguments: {} });
    },
  });
  const forms = new Map();
  let tool =
    tools.find(({ name }) => name === notesOn(id).tool) ??
    tools.find((each) => each.reply_argument) ??
    tools[0];

  function showList() {
    const words = filter.value.trim().toLowerCase();
    const found = tools.filter((each) =>
      `${each.name} ${each.description}`.toLowerCase().includes(words),
    );
    const rows = found.map((each) => {
      const attributes = {
        "aria-pressed": each === tool,
        "data-key": each.name,
        onclick: () => pick(each),
      };
      return h("li", {}, h("button", attributes, each.name));
    });
    fill(list, rows.length > 0 ? rows : h("li.none", {}, "There is no such tool."));
  }

  function showForm() {
    if (!tool) return;
    if (!forms.has(tool)) forms.set(tool, toolForm(player, tool));
    fill(
      picked,
      h("h3", {}, tool.name),
      h("p.prose", {}, tool.description),
      forms.get(tool).element,
    );
    update();
  }

  function pick(other) {
    tool = other;
    note(id, { tool: tool.name });
    showList();
    showForm();
  }

  function update() {
    stop.disabled = !player.isPlayable;
    forms.get(tool)?.update();
  }

  showList();
  showForm();
  const element = h(
    "section.card.toolbox",
    {},
    heading(plural(tools.length, "tool"), stop),
    h("div.tool-picker", {}, tools.length > FILTERED_FROM && filter, list),
    picked,
  );
  return { element, update };
}
