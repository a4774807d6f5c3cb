// The buttons and forms that call the office's tools. Nothing is called but at a person's word,
// since every call takes office time.

import { button, field, iconButton } from "../../controls.js";
import { addressOf, fill, h, refocus } from "../../dom.js";
import { Draft } from "../../episode/draft.js";
import { note, notesOn } from "../../episode/notes.js";
import { label } from "../../format.js";
import { shapeOf } from "../../forms/schema.js";
import { isRecordId } from "./results.js";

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

/**
 * The place in a pane where one form at a time is open. A form that is about a mail, or a day,
 * shows only while its pane shows that too, so it can't be taken for another's.
 */
export class FormSlot {
  element = h("div.form-slot");
  #desk;
  #pane;
  #isShown;
  #drafts = new Map();
  #form = null;
  #draft = null;

  /** `isShown(subject)` says whether a form about that record or day may show. */
  constructor(desk, pane, isShown = () => true) {
    [this.#desk, this.#pane, this.#isShown] = [desk, pane, isShown];
    this.#show(notesOn(desk.player.episode.id).openForms[pane] ?? null);
    addEventListener("keydown", (event) => this.#closeOnEscape(event), {
      signal: desk.player.signal,
    });
  }

  /** The id of the record, or the day, that the open form is about. */
  get subject() {
    return Object.values(this.#form?.fixed ?? {})[0];
  }

  /**
   * A button that opens a form. Its one `fixed` argument names its subject. `usual` values are
   * filled in where the form holds none, and `chosen` values replace what it holds.
   */
  button(symbol, text, tool, { about, fixed = {}, usual = {}, chosen } = {}) {
    const { tools, player } = this.#desk;
    const title = [text, about].filter(Boolean).join(": ");
    const onclick = ({ currentTarget }) =>
      this.open(
        { tool, title, verb: text, fixed, usual, opener: addressOf(currentTarget) },
        chosen,
      );
    const named = { "aria-label": title, "data-key": title };
    return (
      tools.has(tool) && button(symbol, text, { onclick, disabled: !player.isPlayable, ...named })
    );
  }

  /** `form.opener` is the address of the control that gets the focus when the form closes. */
  open(form, chosen = {}) {
    this.#show(form);
    this.#draft.set(chosen);
    this.update();
    this.element.querySelector("input, select, textarea")?.focus();
    this.element.scrollIntoView({ block: "nearest" });
  }

  update() {
    if (this.#draft?.isDone) this.#close();
    this.#draft?.update();
    const isElsewhere = this.subject !== undefined && !this.#isShown(this.subject);
    this.element.hidden = !this.#draft || this.#draft.element.hidden || isElsewhere;
  }

  #close() {
    const { opener } = this.#form;
    const hadFocus = this.element.contains(document.activeElement);
    this.#show(null);
    this.update();
    if (hadFocus && opener) refocus(this.element.closest(".panes"), opener);
  }

  /** Escape closes the form that has the focus or, if none has it, each form in sight. */
  #closeOnEscape({ key, target }) {
    if (key !== "Escape" || !this.element.checkVisibility()) return;
    const holder = target.closest(".form-slot, dialog");
    if (target.isConnected && (holder === null || holder === this.element)) this.#close();
  }

  #show(form) {
    const { id } = this.#desk.player.episode;
    note(id, { openForms: { ...notesOn(id).openForms, [this.#pane]: form } });
    this.#form = form;
    this.#draft = form && this.#draftOf(form);
    if (!form) return fill(this.element);
    // Two records may have one title.
    const recordId = isRecordId(this.subject) && h("small", {}, ` ${this.subject}`);
    const close = iconButton("close", "Close the form", {
      class: "quiet",
      onclick: () => this.#close(),
    });
    fill(
      this.element,
      h("header", {}, h("h3", {}, form.title, recordId), close),
      this.#draft.element,
    );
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
