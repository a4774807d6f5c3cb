// What an episode's forms hold. It is kept in the tab's notes, so it outlasts a reload.
//
// A form empties as it is sent, so that the next thing can be typed at once. Its step carries what
// was sent as `{ name, values }`, and the player reports here what became of that step.

import { isSame } from "../json.js";
import { note, notesOn } from "./notes.js";

const BLANK = {
  /** What was entered, by the control's name. */
  values: {},
  /** The values of steps that failed when the form already held something new. */
  asides: [],
  /** Whether the form's step was taken, and nothing has been entered since. */
  isDone: false,
};

export const isEmpty = (values) => Object.values(values).every((value) => value.length === 0);

export class FormStore {
  #episodeId;
  #forms;

  constructor(episodeId) {
    this.#episodeId = episodeId;
    this.#forms = { ...notesOn(episodeId).forms };
  }

  /** Each part of a form's state is replaced and never changed, so `===` shows a change. */
  of(name) {
    return this.#forms[name] ?? BLANK;
  }

  enter(name, values) {
    this.#change(name, { values, isDone: false });
  }

  /** Takes sent values out of their form, so that they are not sent a second time. */
  withdraw({ name, values: sent }) {
    const { values, asides } = this.of(name);
    this.#change(name, {
      values: isSame(values, sent) ? {} : values,
      asides: asides.filter((aside) => !isSame(aside, sent)),
    });
  }

  /** Returns sent values to their form, or sets them aside if it holds something new. */
  giveBack({ name, values: sent }) {
    const { values, asides } = this.of(name);
    const isThere = [values, ...asides].some((held) => isSame(held, sent));
    if (isThere) return;
    if (isEmpty(values)) this.enter(name, sent);
    else if (!isEmpty(sent)) this.#change(name, { asides: [...asides, sent] });
  }

  markTaken({ name }) {
    const { values, asides } = this.of(name);
    this.#change(name, { isDone: isEmpty(values) && asides.length === 0 });
  }

  /** Puts values that were set aside into the form, and sets aside what the form held. */
  bringBack(name, aside) {
    const held = this.of(name).values;
    this.discard(name, aside);
    this.enter(name, aside);
    this.giveBack({ name, values: held });
  }

  discard(name, aside) {
    this.#change(name, { asides: this.of(name).asides.filter((other) => other !== aside) });
  }

  #change(name, changes) {
    this.#forms[name] = { ...this.of(name), ...changes };
    const saved = notesOn(this.#episodeId).forms;
    note(this.#episodeId, { forms: { ...saved, [name]: this.#forms[name] } });
  }
}
