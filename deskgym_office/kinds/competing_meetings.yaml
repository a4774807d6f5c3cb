purposes: [appraisals, career talks, handover talks, probation reviews, promotion interviews]
subject: |
  {purpose:capital}
  Slots for {purpose}
  Fitting in the {purpose}
request: |
  I'm doing {purpose} on {day:date}. Book me an hour one-to-one with {people}: one person to a meeting.
  Please fit in {purpose} on {day:date}, for {people}. They take an hour a person, in private.
  On {day:date} I have to see {people} for the round of {purpose}. Such a talk is one to one, and takes a full hour.
  The {purpose} are overdue. Put {people} in my calendar on {day:date}, one to one, sixty minutes a head.
  Could you schedule {purpose} for {day:date}? I'm seeing {people}, alone, for an hour apiece.
  It's the season for {purpose}. {day:date} is the day: one hour per person, singly, for {people}.
change: |
  I forgot {person}, who needs an hour that day too. Shuffle the ones that you booked for this, if you have to.
  Please add an hour with {person} on the same day. You may move the other {purpose} to make it fit.
  One more: {person}, same day and length. If it only works by rearranging this round's other slots, do.
