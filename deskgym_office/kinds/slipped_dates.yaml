tasks: [Site survey, Wiring plan, Data import, Cost estimate, Staff training, Trial run, Supplier check, User guide]
rule: |
  A task has to be due at least one working day (Monday to Friday) after the one that it waits for. Push back those that need it, by as little as you can.
  Then fix what depends on it, directly or not: each is due no sooner than the working day after the task that it waits for. Move nothing further than that, and skip weekends.
  Tasks further down the chain must each stay one weekday or more behind the one that they wait for. Delay them only where, and as far as, that forces you to.
  Whatever waits for it, at any remove, must be due at least one working day after its predecessor. Shift those tasks by the least that achieves this.
  Please carry the delay along the chain, but only as far as needed to keep each task a working day or more after the one that it waits for.
  Its dependants, and theirs, each need a due day at least one weekday later than the task that they wait for. Move them the minimum.
request: |
  My {project} task "{task}" won't be ready on time. Please change its due date to {when}. {rule}
  Bad news on {project}: "{task}" has to move to {when}, and not to {other_day:date} as I'd hoped. Could you update it? {rule}
  People blame "{other_task}", but the late one in {project} is "{task}". Make it due on {when}. {rule}
  Please put "{task}" ({project}) back to {when}. {rule}
  "{task}" is running late on {project}, because {other_project} took my time. Its new due date is {when}. Would you enter that? {rule}
  {when:capital} is the soonest that I can finish "{task}" for {project}, whatever {bystander} said about {other_day:date}. Please redate it. {rule}
  We've lost time on {project}. Please redate "{task}" to {when}. {rule}
  It's "{task}", not "{other_task}", that has slipped on {project}. Set it to {when}, please. {rule}
  {other_project} is on time; {project} isn't. I learned on {past_day:date} that "{task}" will take until {when}, so that should be its date. {rule}
  I need longer for "{task}" in {project}, so make it due on {when}. {rule}
  Could you move the deadline of "{task}" on {project} to {when}? I told {bystander} {other_day:date}, which was wrong. {rule}
  For {project}, please write {when} against "{task}". I first thought that the trouble lay with "{other_task}", but it's mine. {rule}
  A supplier has let me down, and {project}'s "{task}" is now due on {when}. Please change the board. {rule}
  New date for "{task}" in {project}: {when}. {rule}
  Ignore the {other_day:date} in my voicemail. "{task}" will be done on {when}, and the {project} board should say so. {rule}
  Would you postpone "{task}" on {project} until {when}? {rule}
  I've been off sick, so "{task}" ({project}, not {other_project}) needs to go to {when}. {rule}
  {bystander} has agreed to {when} for "{task}", having turned down {other_day:date}. Please update {project}. {rule}
  The due day of "{task}" in {project} should become {when}. Please see to it. {rule}
  Sorry, but I can't deliver "{task}" for {project} before {when}. Please make that its due date. {rule}
  Between {other_project} and a cold, I'm behind on {project}. Give "{task}" until {when}, please. {rule}
  Please reschedule {project}'s "{task}" for {when}. {rule}
  "{task}" on {project} is taking longer than planned. Can you set it to {when}? {rule}
  I was asked on {past_day:date} whether "{other_task}" was the hold-up in {project}. No: "{task}" is, and it now ends on {when}. Please enter that. {rule}
  There's a delay on {project}. "{task}" will now be due on {when}; please record it. {rule}
  Could you push "{task}" in {project} out to {when}? {rule}
  Of the two dates that we discussed, take {when} and drop {other_day:date}. It's for "{task}", under {project}. {rule}
  I have to ask for an extension on "{task}" ({project}), to {when}. Please change it. {rule}
  Please correct the plan for {project}: "{task}" is due on {when} now. {rule}
  Unlike my work on {other_project}, "{task}" in {project} has overrun. Its deadline becomes {when}, if you'd be so kind. {rule}
