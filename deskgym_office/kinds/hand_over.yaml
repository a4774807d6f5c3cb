tasks:
  [Renew the subscription, Send the status report, Review the checklist, Order the binders,
  Update the schedule, Brief the agency, Chase the signatures]
request: |
  {absent} is away, and left without handing over. Please give their cover the open tasks that are due before they're back. The rest can stay.
  Some of {absent}'s open tasks fall due while they're off. Could you reassign just those to whoever is covering?
  With {absent} out of the office, things are going to slip. Move any unfinished task that's due before their return to their cover, and nothing else.
  The directory says who stands in for {absent}, and until when. Please pass that person the open tasks that can't wait until {absent.first} is back.
  I've just noticed that {absent} has open tasks with due dates before their return. Their cover should own those now; please see to it, and leave later ones be.
  While {absent} is off, their stand-in takes on whatever is still open and falls due before they come back. Would you make the changes on the board?
  {bystander} points out that nobody is doing {absent}'s work. Please hand the cover each open task that's due during the absence.
  Please reassign to {absent}'s cover the open tasks that would be overdue by the time {absent.first} returns.
  {absent} won't be back in time for some deadlines. Those open tasks should move to the colleague who is covering.
  Could you go through {absent}'s open tasks? What's due before the return date goes to the stand-in, and what's due later stays.
  We have a cover for {absent}, but the board doesn't know it. Transfer the open tasks that fall due in the absence, please.
  It isn't {bystander} who is away, as I thought, but {absent}. Give their cover whatever is open and due before they return.
  Please see that nothing of {absent}'s is missed: open tasks due before they're back are to be owned by their cover.
  {absent} is on leave. Would you shift the pressing tasks, meaning those open and due before the return, to the named cover?
  Hand-over time for {absent}. The cover gets the unfinished tasks that are due before {absent.first} is in again.
  Can you move {absent}'s open work to their deputy? Only the tasks whose due day comes before their return.
  I don't want {absent} to come back to overdue tasks. Reassign the open ones that are due before then to their cover.
  Since {past_day:date} {absent} has been out. Please put the cover's name on each open task that is due before the return.
  Look up when {absent} is back and who covers, and give that person the open tasks due before then.
  {absent}'s cover is asking what to take on. It's the open tasks that fall due before {absent.first} returns; please assign them.
  Tasks due after {absent} returns can wait. The open ones due before that need to go to the cover, please.
  Would you do {absent}'s hand-over for them? Open tasks with a deadline inside the absence pass to the stand-in.
  {bystander} offered to help with {absent}'s tasks, but they should go to the official cover: those still open and due before the return.
  Please change the owner of {absent}'s open tasks to their cover, wherever the due day is earlier than their first day back.
  {absent} is unreachable until they return. Anything open that's due sooner belongs with their cover; could you reassign it?
  The board still has {absent} down for work that's due during their leave. Please move what's open of that to the cover.
  To keep things going without {absent}, assign their cover the open tasks that are due before they are back at work.
  Could the person covering for {absent} be given the tasks that won't keep? I mean the open ones due before the return.
  Please sort {absent}'s open tasks by whether they're due before the return date. Those that are go to the cover.
  {absent} is off, and deadlines aren't. Pass the stand-in every open task that comes due before {absent.first} is back.
change: |
  {cover} has just gone home ill. Please give those same tasks to {other} instead.
  Bad luck: now {cover} is off sick too. What you moved should go on to {other}.
  {cover} has been taken ill, so {other} will take over the tasks that you reassigned. Please change them.
  {cover} has been called for jury service. Please pass the same tasks on to {other}.
  It turns out that {cover} has no room for these. {other} has offered, so reassign them once more.
  {cover} is being lent to another site from tomorrow. The tasks that you handed over now go to {other}.
