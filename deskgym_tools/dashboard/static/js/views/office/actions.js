// The buttons and forms that call the office's tools. Nothing is called but at a person's word,
// since every call takes office time.

import { button, field, iconButton } from "../../controls.js";
import { fill, h } from "../../dom.js";
import { Draft } from "../../episode/draft.js";
import { note, notesOn } from "../../episode/notes.js";
import { label } from "../../format.js";
import { shapeOf } from "../../forms/schema.js";

const TITLES = {
  attach: "Attach a document (its id)",
  code: "Cost code",
  figure: "The figure asked for",
  missing: "What is missing",
  people: "People, with commas between",
  to: "To, with commas between",
};
const NAMES_PEOPLE = ["owner", "people", "person", "to"];

/** A button that calls a tool at once. There is none if the day does not offer that tool. */
export function callButton(desk, symbol, text, tool, given = {}, attributes = {}) {
  const onclick = () => desk.call(tool, given);
  return (
    desk.tools.has(tool) &&
    button(symbol, text, { onclick, disabled: !desk.player.isPlayable, ...attributes })
  );
}

/** Gives a draft. With no words, the tools that allow it list everything. */
export function searchBox(desk, tool, name) {
  return new Draft(desk.player, `office ${tool}`, "form.search", {
    fields: (draft) => [
      draft.text("input", "query", {
        placeholder: name,
        "aria-label": name,
        required: tool === "search_mail",
      }),
      iconButton("search", name, { type: "submit" }),
    ],
    action: ({ query = "" }) => ({ tool, arguments: { query } }),
  }).draw();
}

/** The place in a pane where one form at a time is open, beside the records that it is about. */
export class FormSlot {
  element = h("div.form-slot");
  #desk;
  #pane;
  #drafts = new Map();
  #draft = null;

  constructor(desk, pane) {
    [this.#desk, this.#pane] = [desk, pane];
    this.#show(notesOn(desk.player.episode.id).openForms[pane]);
  }

  /** A button that opens a form. `fixed` arguments are not asked for, and `usual` ones filled in. */
  button(symbol, text, tool, { about, fixed = {}, usual = {} } = {}) {
    const { tools, player } = this.#desk;
    const title = [text, about].filter(Boolean).join(": ");
    const onclick = () => this.open({ tool, title, verb: text, fixed, usual });
    const named = { "aria-label": title, "data-key": title };
    return (
      tools.has(tool) && button(symbol, text, { onclick, disabled: !player.isPlayable, ...named })
    );
  }

  /** `chosen` values replace what the form holds. */
  open(form, chosen) {
    this.#show(form);
    if (chosen) this.#draft.set(chosen);
    this.element.querySelector("input, select, textarea")?.focus();
    this.element.scrollIntoView({ block: "nearest" });
  }

  update() {
    this.#draft?.update();
    this.element.hidden = this.#draft?.element.hidden ?? true;
  }

  #show(form) {
    const { id } = this.#desk.player.episode;
    const { openForms } = notesOn(id);
    if (form !== undefined) note(id, { openForms: { ...openForms, [this.#pane]: form } });
    this.#draft = form && this.#draftOf(form);
    const close = iconButton("close", "Close the form", {
      class: "quiet",
      onclick: () => this.#show(null),
    });
    fill(
      this.element,
      form && [h("header", {}, h("h3", {}, form.title), close), this.#draft.element],
    );
    this.update();
  }

  #draftOf(form) {
    const { tool, fixed } = form;
    const name = `office ${tool} ${JSON.stringify(fixed)}`;
    if (!this.#drafts.has(name)) {
      const entry = { form };
      const { parameters } = this.#desk.tools.get(tool);
      let controls;
      entry.draft = new Draft(this.#desk.player, name, "form.office-form", {
        fields(draft) {
          const asked = Object.keys(parameters.properties).filter((key) => !(key in fixed));
          controls = asked.map((key) => control(draft, key, parameters, entry.form.usual[key]));
          const submit = button("check", form.verb, { type: "submit", class: "primary" });
          return [controls.map(({ element }) => element), submit];
        },
        action: () => ({
          tool,
          arguments: Object.assign({ ...fixed }, ...controls.map(({ read }) => read())),
        }),
        onTaken: () => this.#draft === entry.draft && entry.draft.isEmpty && this.#show(null),
      });
      this.#drafts.set(name, entry);
    }
    return Object.assign(this.#drafts.get(name), { form }).draft.draw();
  }
}

/** One argument. `read` gives it as an object, which is empty if it is left out. */
function control(draft, name, parameters, usual) {
  const shape = shapeOf(parameters.properties[name], parameters, 0);
  const isRequired = parameters.required?.includes(name) ?? false;
  // A meeting may have no guests.
  const attributes = { required: isRequired && name !== "people", value: usual };
  let [element, value] = [null, (text) => text];
  if (shape.kind === "choice") {
    const options = shape.enum.map((option) => h("option", { value: option }, label(option)));
    element = draft.text("select", name, attributes, h("option"), options);
  } else if (shape.kind === "integer" || shape.kind === "number") {
    const step = shape.kind === "integer" ? 1 : "any";
    element = draft.text("input", name, {
      ...attributes,
      type: "number",
      step,
      min: shape.minimum,
    });
    value = Number;
  } else if (name === "text") {
    element = draft.text("textarea", name, { ...attributes, rows: 2 });
  } else {
    const type = shape.format === "date" ? "date" : name === "start" ? "time" : "text";
    const list = NAMES_PEOPLE.includes(name) && "known-people";
    element = draft.text("input", name, { ...attributes, type, list });
    if (shape.kind === "list")
      value = (text) =>
        text
          .split(/[,;]/)
          .map((each) => each.trim())
          .filter(Boolean);
  }
  const title = [TITLES[name] ?? label(name), !isRequired && h("small", {}, " optional")];
  return {
    element: field(title, element),
    read: () => (element.value || isRequired ? { [name]: value(element.value) } : {}),
  };
}
