// A view is a module with:
//   name, and `about` for the home page
//   board(player)                 its `element` and `update`
//   describe(action, first, steps)  a verb and an object. `first` is the first observation.
//   detail(step, first)           optional: the whole of a long action
//   said(observation)             optional: the status line's words, if not its message
//   feedback(step)                optional: a shorter form of its feedback
//   topics(first, plays)          optional: the rows of Best play, if they are not single steps
// A typed family's view also explains its figures:
//   explain(step, remainder)      a `text`, and the `name` of the remainder's row
//   scoreRule                     why a score may differ from the sum of the rewards

import * as inbox from "./inbox.js";
import * as life from "./life.js";
import * as office from "./office/index.js";
import * as tasks from "./tasks.js";
import * as tools from "./tools.js";

export const TYPED = { inbox, tasks, life };

/** A user's own office may have any name, so it is known by its instructions. */
export const viewOf = ({ family, first_observation }) =>
  TYPED[family] ?? (office.isOffice(first_observation) ? office : tools);
