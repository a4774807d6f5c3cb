// What this tab remembers of an episode, through a reload, Back and Fork.

import { forThisTab } from "../storage.js";

const BLANK = {
  /** How many steps the episode had when this tab last played it. With any other, it is not ours. */
  played: null,
  /** Moves that were sent as the next step, and got no answer. */
  unanswered: [],
  /** The form whose step is on its way, if there is one. */
  formOnItsWay: null,
  /** What each form holds: see form_store.js. */
  forms: {},
  /** The tool whose form shows. */
  tool: null,
  /** In the office, the form that is open in each pane. */
  openForms: {},
  forkedFrom: null,
};

export const notesOn = (id) => ({ ...BLANK, ...forThisTab.get(`episode.${id}`) });

export function note(id, changes) {
  forThisTab.set(`episode.${id}`, { ...notesOn(id), ...changes });
}
