tasks: [Draft the contract, Test the backup, Book the photographer, Clean up the mailing list, Write the FAQ, Agree the logo, Count the stock]
head: ["Held on {day:date}. Owner of these minutes: {chair}."]
finished: |
  - {task.title}: [done|finished|complete].
  - {task.title}: {task.owner} [wrapped this up|saw this through] last week.
  - {task.title}: delivered, with nothing left to do.
  - {task.title}: was stuck for a while, but is now finished.
  - {task.title}: no longer outstanding, as {task.owner} has completed it.
  - {task.title}: {task.owner} confirmed that it's all taken care of.
unfinished: |
  - {task.title}: [nearly|almost] done, but needs another few days.
  - {task.title}: {task.owner} hasn't started yet.
  - {task.title}: would be complete, if it weren't for one missing answer.
  - {task.title}: {task.owner} expects to have it finished next week.
  - {task.title}: we thought it was done, but it has to be redone.
  - {task.title}: about halfway there.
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
subject: |
  Tidy up the {project} board
  {project}: tick off what's done
  After the {project} review
request: |
  The {project} board is behind. Please mark as done the tasks that are finished, going by the minutes of the review.
  Could you go through the minutes of the {project} review, and complete the tasks that they report as finished? Leave the others open.
  Nobody ticks anything off on {project}. The review's minutes say what has been achieved, so close those tasks for me.
  I want the {project} tasks to agree with the minutes from the last review. Whatever is fully done should be marked so.
  Please bring the {project} tasks up to date from the review's minutes: complete what's finished, and only that.
  At the {project} review we heard that several things were done, but the board doesn't show it. The minutes have the details. Could you tick those off?
