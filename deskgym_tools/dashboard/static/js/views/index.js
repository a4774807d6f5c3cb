// A view is a module with:
//   name, and `about` for the home page
//   board(player)                     its `element` and `update`
//   describe(action, episode, steps)  a verb and an object, for an action of the play `steps`
//   detail(step, first observation)   optional: the whole of a long action
//   said(observation)                 optional: the status line's words, if not its message
//   feedback(step)                    optional: a shorter form of its feedback
//   topics(episode, plays)            optional: the rows of Best play, if they are not single steps
//   verdicts(step)                    optional: what its feedback finds, as elements
// A typed family's view also explains its figures:
//   explain(step, remainder)          a `text`, and the `name` of the remainder's row
//   scoreRule                         why a score may differ from the sum of the rewards

import * as inbox from "./inbox.js";
import * as life from "./life.js";
import * as office from "./office/index.js";
import * as tasks from "./tasks.js";
import * as tools from "./tools.js";

export const TYPED = { inbox, tasks, life };

/**
 * A user's own office may have any name, so it is known by its instructions. A saved run has a
 * typed family's observations only as text, so those episodes are shown as calls and results.
 */
export function viewOf({ family, first_observation, is_saved }) {
  if (office.isOffice(first_observation)) return office;
  return (!is_saved && TYPED[family]) || tools;
}
