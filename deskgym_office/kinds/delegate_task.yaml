milestones: [customer pilot, steering report, partner demo, security test, risk workshop, press release]
chores: [prepare the slides, write a one-page summary, check the figures, collect the open questions, draft my speaking notes, list the risks]
same_day: [on the same day as, on the very day of, the same day as]
day_before: [one working day before, on the last working day before, a working day ahead of]
days_before: ["{lead} working days before", "{lead} working days ahead of", "{lead} working days earlier than"]
subject: |
  A job for {who}
  New task on {project}
  Something for {who} to do
request: |
  Please add a task for {who}: {chore}. It's due {before} the {milestone} on the {project} board.
  I'd like {who} to {chore}. Put that in as a task, due {before} {project}'s {milestone}.
  Someone has to {chore}, and I think it should be {who}. Create the task, with a due date {before} the {milestone} in project {project}.
  Look up when the {project} {milestone} is due. Then give {who} a new task, to {chore}, due {before} that.
  {who} has agreed to {chore}. Could you make it a task? The due date is {before} the {project} {milestone}.
  New task, please. Owner: {who}. What: {chore}. When: {before} the {milestone} of {project}.
withdrawn: |
  I've ended up doing this myself. Please cancel the task.
  Never mind, it's no longer needed. Cancel the task that you added.
  I spoke too soon: that task should be cancelled.
change: |
  I named the wrong milestone. Count from the {milestone} instead, in the same way, and change the due date.
  On reflection this belongs with the {milestone}. Please redate the task: same gap, but from that one.
  Correction: it's for the {milestone}. Work the due date out again from there, as before.
