tasks: [Renew the licence, Send the status report, Review the test plan, Order the samples, Update the schedule, Brief the agency, Chase the signatures]
subject: |
  While {absent.first} is away
  {absent.first}'s tasks
  Cover for {absent}
request: |
  {absent} is away, and left without handing over. Please give their cover the open tasks that are due before they're back. The rest can stay.
  Some of {absent}'s open tasks fall due while they're off. Could you reassign just those to whoever is covering?
  With {absent} out of the office, things are going to slip. Move any unfinished task that's due before their return to their cover, and nothing else.
  The directory says who stands in for {absent}, and until when. Please pass that person the open tasks that can't wait until {absent.first} is back.
  I've just noticed that {absent} has open tasks with due dates before their return. Their cover should own those now; please see to it, and leave later ones be.
  While {absent} is off, their stand-in takes on whatever is still open and falls due before they come back. Would you make the changes on the board?
change: |
  {cover} has just gone home ill. Please give those same tasks to {other} instead.
  Bad luck: now {cover} is off sick too. What you moved should go on to {other}.
  {cover} has been taken ill, so {other} will take over the tasks that you reassigned. Please change them.
  {cover} has been called for jury service. Please pass the same tasks on to {other}.
  It turns out that {cover} has no room for these. {other} has offered, so reassign them once more.
  {cover} is being lent to another site from tomorrow. The tasks that you handed over now go to {other}.
