// A form that loses nothing. What it holds outlasts a reload, Back and Fork. It empties as it is
// sent, so that the next thing can be typed at once, and fills again if the step fails.

import { form } from "../controls.js";
import { fill, h } from "../dom.js";
import { note, notesOn } from "./notes.js";

export class Draft {
  /** What was entered, by name. It is replaced and never changed, so it can be compared. */
  values;
  #player;
  #name;
  #view;

  /**
   * `view.fields(draft)` draws the controls, whose names are the keys of `values`.
   * `view.action(values)` gives the action. `view.onChange` and `view.onTaken` are optional.
   */
  constructor(player, name, selector, view) {
    [this.#player, this.#name, this.#view] = [player, name, view];
    this.values = notesOn(player.episode.id).drafts[name] ?? {};
    this.element = form(selector, () => this.#send());
    this.element.addEventListener("input", ({ target }) => this.#read(target));
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat) this.element.requestSubmit();
    });
  }

  get isEmpty() {
    return Object.values(this.values).every((value) => value.length === 0);
  }

  /** A control for one value. If it is required, spaces alone will not do. */
  text(selector, name, attributes, ...children) {
    const element = h(selector, { name, "data-key": name, ...attributes }, children);
    element.value = this.values[name] ?? element.value;
    refuseBlank(element);
    return element;
  }

  /** Changes values from outside the controls. */
  set(changes) {
    this.#keep({ ...this.values, ...changes });
    this.draw();
  }

  draw() {
    fill(this.element, this.#view.fields(this));
    this.update();
    this.#view.onChange?.();
    return this;
  }

  /** Where no step can be taken, the form shows only if it holds something that was not sent. */
  update() {
    const { isPlayable } = this.#player;
    this.element.hidden = !isPlayable && this.isEmpty;
    this.element.classList.toggle("unsent", !isPlayable);
    for (const button of this.element.querySelectorAll("[type=submit]")) {
      button.disabled = !isPlayable;
    }
  }

  #read(control) {
    if (!control.name) return;
    refuseBlank(control);
    const all = () => new FormData(this.element).getAll(control.name);
    const value = control.type === "checkbox" ? all() : control.value;
    this.#keep({ ...this.values, [control.name]: value });
    if ("redraws" in control.dataset) this.draw();
    else this.#view.onChange?.();
  }

  #keep(values) {
    const { id } = this.#player.episode;
    this.values = values;
    note(id, { drafts: { ...notesOn(id).drafts, [this.#name]: values } });
  }

  async #send() {
    if (!this.#player.isPlayable || this.#player.busy) return;
    const [sent, emptied] = [this.values, {}];
    const action = this.#view.action(sent);
    // The stored copy stays until the step is taken.
    this.values = emptied;
    this.draw();
    const giveBack = () => {
      if (this.values !== emptied) return;
      this.values = sent;
      this.draw();
    };
    const isTaken = await this.#player.act(action, ({ observation }) => {
      // A tool that refuses uses a step, but the form will be wanted again.
      if (observation.is_error) return giveBack();
      const isBack = this.values === sent;
      this.#keep(isBack ? {} : this.values);
      if (isBack) this.draw();
      this.#view.onTaken?.();
    });
    if (!isTaken) giveBack();
  }
}

function refuseBlank(control) {
  if (!control.required || "ownCheck" in control.dataset) return;
  const isBlank = control.value !== "" && control.value.trim() === "";
  control.setCustomValidity(isBlank ? "Write something first." : "");
}
