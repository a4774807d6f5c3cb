// A view is a module with:
//   name, and `about` for the home page
//   board(player)                         its `element` and `update`
//   describe(action, first observation)   a verb and an object
//   detail(step, first observation)       optional: the whole of a long action
// A typed family's view also explains its figures:
//   explain(step, remainder)              a `text`, and the `name` of the remainder's row
//   scoreRule                             why a score may differ from the sum of the rewards

import * as inbox from "./inbox.js";
import * as life from "./life.js";
import * as tasks from "./tasks.js";
import * as tools from "./tools.js";

export const TYPED = { inbox, tasks, life };

export const viewOf = ({ family }) => TYPED[family] ?? tools;
