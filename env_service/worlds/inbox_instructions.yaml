# What an agent is told, by rule set. A change here needs a new rules version.
classic: >-
  Work through the inbox. Each step handles one email for good, with an action that has a type
  (reply, schedule, delegate or ignore) and an email_id. A goal is completed by its required action
  on its email, no later than its due step if it has one; any other action on that email loses the
  goal. Urgent emails earn more the sooner you act. Ignoring an email of priority 4 or 5 costs, and
  so does spending a step on priority 1 or 2 while one of those waits. The score counts goals
  completed (60%) and emails handled (25%), both weighted by priority, and the steps to spare once
  every goal of priority 4 or 5 is complete (15%). An ignored email counts as handled only at
  priority 1 or 2. The episode ends when every goal is complete, every email is handled or the steps
  run out.
gen: >-
  Work through the inbox. Each step takes an hour and handles one email for good, with an action
  that has an email_id and a type: reply (answer, decide or sign it yourself), schedule (book a
  meeting), delegate (hand it to its owner) or ignore. Exactly one type fits each email, and the
  company's policy says which: go by the policy and the facts in the email, not by its tone or
  urgency. A fitting action earns the email's priority, from 1 to 5, if its hour ends by the email's
  deadline: only your first action meets a 9 AM deadline, only the first two meet 10 AM, and so on.
  Ignoring is never late. A late action earns nothing, and the wrong type lowers your score.
  Schedule takes the earliest free slot of the calendar; with none left it fails and wastes the
  step. If there are too few steps or slots for everything, earn as much priority as you can. The
  episode ends when every email is handled or the steps run out.
