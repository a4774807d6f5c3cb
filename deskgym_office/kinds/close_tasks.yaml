tasks:
  [Draft the brief, Update the contact list, Book the photographer, Clean up the mailing list,
  Write the FAQ, Agree the agenda, Collect the feedback]
head: ["Held on {day:date}. Owner of these minutes: {chair}."]
finished: |
  - {task.title}: [done|finished|complete], and signed off.
  - {task.title}: {task.owner} [wrapped this up|saw this through] last week.
  - {task.title}: delivered, with nothing left to do.
  - {task.title}: was stuck for a while, but is now finished.
  - {task.title}: not outstanding, as {task.owner} has done it.
  - {task.title}: {task.owner} confirmed that it's taken care of.
  - {task.title}: had to be redone, and now has been.
  - {task.title}: the last answer came, which completes it.
  - {task.title}: {task.owner} got there in the end.
unfinished: |
  - {task.title}: [nearly|almost] done, bar a few days.
  - {task.title}: {task.owner} hasn't started on this yet.
  - {task.title}: would be complete, but for one answer.
  - {task.title}: {task.owner} expects to finish next week.
  - {task.title}: we thought it was done, but it has to be redone.
  - {task.title}: {task.owner} is about halfway through it.
  - {task.title}: delivered in part, with more to come.
  - {task.title}: {task.owner} confirmed that it's under way.
  - {task.title}: not signed off, as a page is missing.
correction: |
  Correction to the {project} minutes
  {project} minutes: my mistake
  One fix to the {project} review notes
now_finished: |
  I got one line of the minutes wrong. "{task.title}" is in fact finished.
  Contrary to my minutes, "{task.title}" had been completed before we met.
  Please read the minutes as saying that "{task.title}" is done. I misheard.
not_finished: |
  I got one line of the minutes wrong. "{task.title}" is not finished yet.
  Contrary to my minutes, there's still work to do on "{task.title}".
  Please read the minutes as saying that "{task.title}" remains open. I misheard.
request: |
  The {project} board is behind. Please mark as done the tasks that are finished, going by the minutes of the review.
  Could you go through the minutes of the {project} review, and complete the tasks that they report as finished? Leave the others open.
  Nobody ticks anything off on {project}. The review's minutes say what has been achieved, so close those tasks for me.
  I want the {project} tasks to agree with the minutes from the last review. Whatever is fully done should be marked so.
  Please bring the {project} tasks up to date from the review's minutes: complete what's finished, and only that.
  At the {project} review we heard that several things were done, but the board doesn't show it. The minutes have the details. Could you tick those off?
  {other_project} is up to date, and {project} isn't. Take its review minutes, and mark the finished tasks as done.
  The minutes of the {project} review are filed. Would you complete on the board whatever they say is complete?
  {bystander} thinks that {project} has achieved nothing, because its board says so. Please close the tasks that the minutes call finished.
  Some {project} tasks are done in real life and open on the board. The review minutes tell which. Please mark them.
  Please use the {project} minutes to close off finished tasks. Work in progress stays open.
  Before I report on {project}, its board should match what was minuted at the review. Set the completed tasks to done, please.
  Would you read what the {project} review recorded, and tick off each task that is over and done with?
  I missed the {project} review. From its minutes, please mark the finished work as done on the board.
  We did this for {other_project} on {past_day:date}; now it's {project}'s turn. Complete the tasks that its review minutes give as finished.
  The {project} board shows everything as open, which can't be right. Check the review's minutes, and close what has been delivered.
  Please carry the results of the {project} review over to the board: a task that the minutes report as finished gets completed.
  Time to give the {project} team some credit. Mark as done what the minutes of their review say is done.
  Can you reconcile the {project} tasks with the review minutes? All I need is for the finished ones to be closed.
  According to the minutes, part of {project} is finished. Please complete those tasks, and no others.
  {bystander} was going to update {project} after the review, and didn't. Would you close the finished tasks, as minuted?
  Close what can be closed on {project}, please. The minutes of its review are your guide.
  The open count on {project} is too high. Go by the review minutes, and mark the completed items as done.
  I'd like the finished {project} tasks out of the way. Which they are is in the minutes of the review.
  Please tick off {project}'s finished tasks. You'll find their state in the review minutes.
  The review of {project} went through each task. Where the minutes say that one is complete, please make the board say so too.
  Leave {other_project} for now, and do {project}: set to done every task that its review found to be finished.
  Could the {project} board reflect the last review? Finished tasks, as the minutes have them, should be marked done.
  A chore for you: open the {project} minutes, see which tasks are finished, and complete them.
  People on {project} are being chased for work that they've done. Please close those tasks, using the minutes of the review.
remark:
  ["", "", " Noted.", " No questions.", " This was discussed at some length.", " Raised by the chair.",
  " Nobody had anything to add to that.", " See the board.", " The meeting then moved on to other things.",
  " Carried over from the last review.", " Briefly covered.", " {task.owner} spoke to this point."]
