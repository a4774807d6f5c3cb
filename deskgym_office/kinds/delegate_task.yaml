milestones: [customer pilot, steering report, partner demo, security test, risk workshop, press release]
chores: [prepare the slides, write a one-page summary, check the figures, collect the open questions, draft my speaking notes, list the risks]
same_day: [on the same day as, on the very day of, the same day as]
day_before: [one working day before, on the last working day before, a working day ahead of]
days_before: ["{lead} working days before", "{lead} working days ahead of", "{lead} working days earlier than"]
request: |
  Please add a task for {who}: {chore}. It's due {before} the {milestone} on the {project} board.
  I'd like {who} to {chore}. Put that in as a task, due {before} {project}'s {milestone}. The {other_milestone} has nothing to do with it.
  {bystander} is too busy to {chore}, so it falls to {who}. Create the task, with a due date {before} the {milestone} in project {project}.
  Look up when the {project} {milestone} is due. Then give {who} a new task, to {chore}, due {before} that.
  {who} has agreed to {chore}, as {bystander} did for {other_project}. Could you make it a task? The due date is {before} the {project} {milestone}.
  The {other_milestone} is taken care of; the {milestone} isn't. So {who} gets a new task, to {chore}, falling due {before} the latter, as dated on the {project} board.
  New task, please. Owner: {who}. What: {chore}. When: {before} the {milestone} of {project}.
  Someone has to {chore} for {project}, and I've picked {who} over {bystander}. Add the task, due {before} the {milestone}.
  On {other_project} we left it too late. On {project}, have {who} {chore}, by way of a task that's due {before} its {milestone}.
  Would you enter a task for {who} to {chore}? Date it {before} the {milestone} in {project}.
  I need {who} to {chore} in time for {project}'s {milestone}, not its {other_milestone}. Make the task due {before} it.
  {bystander} suggested {who} as the one to {chore}. Good idea: please log it, to be done {before} the day that {project} has for the {milestone}.
  Put "{chore}" on the board for {who}, due {before} the {project} {milestone}.
  For the {milestone} on {project}, {who} should {chore}. Please add that as a task, due {before} it. {bystander} needn't be involved.
  Ignore the date of the {other_milestone}. What counts for {project} is the {milestone}, and {before} that I want {who} to {chore}. Please create the task.
  Please give {who} the job to {chore}, as a new task. The deadline is {before} {project}'s {milestone}.
  I spoke to {bystander} and to {who}, and the second will {chore}. Add the task, due {before} the {milestone} on {project}.
  It's {project} this time, rather than {other_project}. A task for {who}, please, to {chore}; its date is {before} the {milestone}.
  Could you create a task in {who}'s name? It's to {chore}, and is due {before} the {milestone} that's on the {project} board.
  {project} has a {milestone} coming up, as well as a {other_milestone}. For the first, {who} is to {chore}. Make that a task, due {before} it.
  Normally {bystander} would {chore}. This once, open a task for {who}, and set it {before} the date of the {milestone} under {project}.
  Add to {who}'s tasks: {chore}. It should be due {before} the {milestone} in project {project}.
  I'm delegating. {who} will {chore}, and the task should fall due {before} the {project} {milestone}. Please set it up.
  After the muddle over the {other_milestone}, I want this written down as a task: {who} to {chore}, due {before} the {milestone} of {project}.
  Please record that {who} is to {chore}. The task is due {before} the {milestone}; you'll find that under {project}.
  Can {who} be given a task to {chore}? I need it {before} {project}'s {milestone}, so make that the due date.
  {other_project} can wait, and so can {bystander}. Right now I'd like a task made for {who}, to {chore}, dated {before} the {milestone} that {project} has planned.
  One more task for the board: {chore}, owned by {who}, due {before} the {milestone} on {project}.
  {who} offered to {chore}. Please make it official with a task, due {before} the {project} {milestone} and not tied to the {other_milestone}.
  Take the date of the {milestone} from {project}. A new task, to {chore}, is due {before} it, and belongs to {who}, whatever {bystander} was told.
withdrawn: |
  I've ended up doing this myself. Please cancel the task.
  Never mind, it's no longer needed. Cancel the task that you added.
  I spoke too soon: that task should be cancelled.
  That job has been overtaken by events. Please cancel its task.
  It turns out that this was done last week. Cancel the new task, please.
  Let's not bother with this after all. The task can be cancelled.
change: |
  I named the wrong milestone. Count from the {milestone} instead, in the same way, and change the due date.
  On reflection this belongs with the {milestone}. Please redate the task: same gap, but from that one.
  Correction: it's for the {milestone}. Work the due date out again from there, as before.
  It should hang on the {milestone}, I now realise. Same gap as before; please move the due date.
  Please tie that task to the {milestone} instead, keeping the same distance.
  My mistake: read "{milestone}" for the milestone that I gave, and correct the task's date.
