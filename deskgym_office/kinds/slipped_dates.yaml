tasks: [Site survey, Wiring plan, Data import, Cost estimate, Staff training, Trial run, Supplier check, User guide]
rule: |
  A task has to be due at least one working day (Monday to Friday) after the one that it waits for. Push back those that need it, by as little as you can.
  Then fix what depends on it, directly or not: each is due no sooner than the working day after the task that it waits for. Move nothing further than that, and skip weekends.
  Tasks further down the chain must each stay one weekday or more behind the one that they wait for. Delay them only where, and as far as, that forces you to.
subject: |
  {project} is slipping
  Delay on {project}
  New dates for {project}
request: |
  My {project} task "{task}" won't be ready on time. Please change its due date to {when}. {rule}
  Bad news on {project}: "{task}" has to move to {when}. Could you update it? {rule}
  I need longer for "{task}" in {project}, so make it due on {when}. {rule}
  Please put "{task}" ({project}) back to {when}. {rule}
  "{task}" is running late on {project}, and its new due date is {when}. Would you enter that? {rule}
  We've lost time on {project}. Please redate "{task}" to {when}. {rule}
