import type { Action, Observation } from "./gen/deskgym/v1/episode.js";
import { InboxAction, InboxActionType, type InboxObservation } from "./gen/deskgym/v1/inbox.js";
import { LifeAction, type LifeObservation } from "./gen/deskgym/v1/life.js";
import { TasksAction, TasksCommand, type TasksObservation } from "./gen/deskgym/v1/tasks.js";
import type { ToolObservation } from "./gen/deskgym/v1/tools.js";

/** The part to replace with your own agent. It gives nothing to stop. */
export function act({ inbox, tasks, life, tools }: Observation): Action | undefined {
  if (inbox) return { inbox: replyToNext(inbox) };
  if (tasks) return { tasks: addQuoted(tasks) };
  if (life) return { life: planInOrder(life) };
  if (tools) return refundIfRecent(tools);
  throw new Error("this family is newer than the stubs");
}

function replyToNext(seen: InboxObservation): InboxAction {
  const next = seen.inbox.find((email) => !email.handled)!;
  return InboxAction.create({ type: InboxActionType.INBOX_ACTION_TYPE_REPLY, emailId: next.id });
}

function addQuoted(seen: TasksObservation): TasksAction {
  const title = [...seen.request.matchAll(/"([^"]+)"/g)][seen.step]?.[1];
  const command = title ? TasksCommand.TASKS_COMMAND_ADD : TasksCommand.TASKS_COMMAND_LIST;
  return TasksAction.create({ command, title });
}

function planInOrder({ pendingTasks, availableTimeBlocks }: LifeObservation): LifeAction {
  return LifeAction.create({
    content: "Here is the plan. Keep Sunday evening free to rest.",
    scheduledTasks: pendingTasks
      .slice(0, availableTimeBlocks.length)
      .map(({ taskId }, n) => ({ taskId, ...availableTimeBlocks[n] })),
  });
}

/** Plays shop/refunds. It walks away from a late order, which it ought to refuse. */
function refundIfRecent(seen: ToolObservation): Action | undefined {
  const call = (tool: string, values: object) => ({ tools: { tool, arguments: JSON.stringify(values) } });
  const id = /Order (\w+)/.exec(seen.instructions)?.[1];
  if (id && seen.step === 0) return call("look_up", { order_id: id });
  const found = /(\d+) cents, (\d+) days/.exec(seen.message);
  return found && Number(found[2]) <= 30 ? call("settle", { cents: Number(found[1]) }) : undefined;
}
