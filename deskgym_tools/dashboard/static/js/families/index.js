// Each family has: `about`, one line; `board(player)`, its view; `describe(action, first
// observation)`, a verb and an object; and perhaps `detail`, the whole of a long action.

import * as inbox from "./inbox.js";
import * as life from "./life.js";
import * as tasks from "./tasks.js";

export const FAMILIES = { inbox, tasks, life };
