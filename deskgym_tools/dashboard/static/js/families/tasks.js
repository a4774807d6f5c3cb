// A request, beside the task list that it is about.

import { button, choices, field, form, heading } from "../controls.js";
import { fill, h } from "../dom.js";
import { label } from "../format.js";
import { icon } from "../icons.js";

const PRIORITIES = ["Low", "Normal", "High"];
const MAX_LABEL = 500;

export const about = "Keep a task list true to what a colleague asked for, corrections and all.";

export function describe({ command, title, priority, deadline }) {
  const details = command === "add" ? [priority, deadline] : [];
  return [label(command), [title, ...details].filter(Boolean).join(" · ")];
}

export function board(player) {
  const [list, tally] = [h("ul.task-list"), h("small")];
  const title = h("input", { name: "title", required: true, maxlength: MAX_LABEL });
  const deadline = h("input", { name: "deadline", maxlength: MAX_LABEL, placeholder: "None" });
  const controls = h(
    "fieldset.task-form",
    {},
    field("New task", title),
    choices(
      "radio",
      "priority",
      "Priority",
      PRIORITIES.map((name) => [name, name]),
      "Normal",
    ),
    field("Deadline", deadline),
    h(
      "div.row",
      {},
      button("plus", "Add task", { type: "submit", class: "primary" }),
      button("tasks", "List tasks", { onclick: () => player.act({ command: "list" }) }),
    ),
  );
  const adder = form("form", add, controls);

  async function add(data) {
    const fields = Object.fromEntries(data);
    if (await player.act({ command: "add", ...fields, deadline: fields.deadline.trim() || null })) {
      adder.reset();
      title.focus();
    }
  }

  function useAsTitle(text) {
    title.value = text;
    title.focus();
  }

  function update() {
    const { tasks } = player.observations.at(-1);
    const touched = player.episode.steps[player.shown - 1]?.action.title?.trim().toLowerCase();
    const rows = tasks.map((task) => row(task, task.title.toLowerCase() === touched, player));
    fill(list, rows.length > 0 ? rows : h("li.none", {}, "The list is empty."));
    fill(tally, `${tasks.filter((task) => task.completed).length} of ${tasks.length} complete`);
    controls.disabled = !player.isPlayable;
  }

  const text = quotesAsButtons(player.episode.first_observation.request, useAsTitle);
  const element = h(
    "div.tasks",
    {},
    h("section.card.request", {}, heading("Request"), h("p.prose", {}, text)),
    h("section.card", {}, heading("Task list", tally), list, adder),
  );
  return { element, update };
}

/** Whatever stands in quotation marks can be picked as a title, to save typing it. */
function quotesAsButtons(request, pick) {
  // Not a <button>, which could not break across lines.
  const quote = (text) =>
    h(
      "span.quote",
      {
        role: "button",
        tabindex: 0,
        title: "Use as the new task's title",
        onclick: () => pick(text.slice(1, -1)),
        onkeydown: (event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          event.target.click();
        },
      },
      text,
    );
  return request
    .split(/(["“][^"“”\n]+["”])/)
    .map((text, place) => (place % 2 ? quote(text) : text));
}

function row({ title, priority, deadline, completed }, isTouched, player) {
  const isOpen = player.isPlayable && !completed;
  const tick = h(
    "button.tick",
    {
      "aria-label": `${completed ? "Completed" : "Complete"}: ${title}`,
      "aria-disabled": !isOpen,
      "data-key": title,
      onclick: () => isOpen && player.act({ command: "complete", title }),
    },
    icon("check"),
  );
  return h(
    "li",
    { class: [completed && "met", isTouched && "touched"] },
    tick,
    h("span.task-title", {}, title),
    deadline && h("small", {}, deadline),
    h("span.tag", { class: priority.toLowerCase() }, priority),
  );
}
