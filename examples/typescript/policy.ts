import type { Action, Observation } from "./gen/deskgym/v1/episode.js";
import { InboxAction, InboxActionType, type InboxObservation } from "./gen/deskgym/v1/inbox.js";
import { LifeAction, type LifeObservation } from "./gen/deskgym/v1/life.js";
import { TasksAction, TasksCommand, type TasksObservation } from "./gen/deskgym/v1/tasks.js";

/** The part to replace with your own agent. */
export function act({ inbox, tasks, life }: Observation): Action {
  if (inbox) return { inbox: replyToNext(inbox) };
  if (tasks) return { tasks: addQuoted(tasks) };
  if (life) return { life: planInOrder(life) };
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
