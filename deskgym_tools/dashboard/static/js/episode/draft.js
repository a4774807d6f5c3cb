// A form that loses nothing. What it holds outlasts a reload, Back, Fork and a failed step.

import { form } from "../controls.js";
import { fill, h } from "../dom.js";
import { shorten } from "../format.js";
import { isEmpty } from "./form_store.js";

export class Draft {
  #player;
  #name;
  #view;
  #asides = h("ul.asides");
  /** The values that the controls show, and the asides that are listed. */
  #drawn = {};

  /**
   * `view.fields(draft)` draws the controls, whose names are the keys of `values`.
   * `view.action(values)` gives the action. `view.onChange` is optional.
   */
  constructor(player, name, selector, view) {
    [this.#player, this.#name, this.#view] = [player, name, view];
    this.element = form(selector, () => this.#send());
    this.element.addEventListener("input", ({ target }) => this.#read(target));
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat) this.element.requestSubmit();
    });
  }

  /** What was entered, by name. */
  get values() {
    return this.#state.values;
  }

  /** Whether the form's step was taken, and nothing has been entered since. */
  get isDone() {
    return this.#state.isDone;
  }

  /** A control for one value. If it is required, spaces alone will not do. */
  text(selector, name, attributes, ...children) {
    const element = h(selector, { name, "data-key": name, ...attributes }, children);
    element.value = this.values[name] ?? element.value;
    refuseBlank(element);
    return element;
  }

  /** Changes some values from outside the controls. */
  set(changes) {
    this.replace({ ...this.values, ...changes });
  }

  replace(values) {
    this.#player.forms.enter(this.#name, values);
    this.draw();
  }

  draw() {
    this.#drawn.values = this.values;
    fill(this.element, this.#asides, this.#view.fields(this));
    this.update();
    this.#view.onChange?.();
    return this;
  }

  /** Where no step can be taken, the form shows only if it holds something that was not sent. */
  update() {
    const { values, asides } = this.#state;
    const { isPlayable } = this.#player;
    if (values !== this.#drawn.values) return void this.draw();
    if (asides !== this.#drawn.asides) {
      this.#drawn.asides = asides;
      fill(
        this.#asides,
        asides.map((aside) => this.#asideRow(aside)),
      );
    }
    this.element.hidden = !isPlayable && isEmpty(values) && asides.length === 0;
    this.element.classList.toggle("unsent", !isPlayable);
    for (const button of this.element.querySelectorAll("[type=submit]")) {
      button.disabled = !isPlayable;
    }
  }

  get #state() {
    return this.#player.forms.of(this.#name);
  }

  #asideRow(aside) {
    const { forms } = this.#player;
    const texts = Object.values(aside).filter((value) => typeof value === "string");
    const [longest = ""] = texts.sort((a, b) => b.length - a.length);
    const link = (text, change) => {
      const onclick = () => {
        change();
        this.update();
        this.element.querySelector("input, select, textarea")?.focus();
      };
      return h("button.link", { type: "button", onclick }, text);
    };
    return h(
      "li",
      {},
      h("span", {}, h("strong", {}, "Kept for you: "), shorten(longest, 60)),
      link("Bring it back", () => forms.bringBack(this.#name, aside)),
      link("Discard", () => forms.discard(this.#name, aside)),
    );
  }

  #read(control) {
    if (!control.name) return;
    refuseBlank(control);
    const all = () => new FormData(this.element).getAll(control.name);
    const value = control.type === "checkbox" ? all() : control.value;
    this.#player.forms.enter(this.#name, { ...this.values, [control.name]: value });
    this.#drawn.values = this.values;
    if ("redraws" in control.dataset) this.draw();
    else this.#view.onChange?.();
  }

  #send() {
    const { values } = this;
    this.#player.act(this.#view.action(values), { name: this.#name, values });
  }
}

function refuseBlank(control) {
  if (!control.required || "ownCheck" in control.dataset) return;
  const isBlank = control.value !== "" && control.value.trim() === "";
  control.setCustomValidity(isBlank ? "Write something first." : "");
}
