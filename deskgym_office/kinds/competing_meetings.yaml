purposes: [appraisals, career talks, handover talks, probation reviews, promotion interviews]
request: |
  I'm doing {purpose} on {day:date}. Book me an hour one-to-one with {people}: one person to a meeting.
  Please fit in {purpose} on {day:date}, for {people}. They take an hour a person, in private. {bystander} had one already.
  {bystander} can wait until next year, but I must see {people} for the round of {purpose}. Such a talk is one to one and a full hour, and {day:date} is the day for it.
  The {purpose} are overdue. Put {people} in my calendar on {day:date}, one to one, sixty minutes a head.
  Could you schedule {purpose} for {day:date}, rather than {other_day:date}? I'm seeing {people}, alone, for an hour apiece.
  The forms for the {purpose} are due on {other_day:date}. The talks themselves belong on {day:date}: one hour per person, singly, for {people}.
  On {day:date} I owe a private hour to {people}, for the {purpose}. Please book a separate meeting per person.
  I began the {purpose} on {past_day:date} with {bystander}. Next: {people}, on {day:date}, an hour a person and one at a time.
  {other_minutes:capital} minutes proved wrong for {purpose}, so allow an hour a head. Still to be seen, individually: {people}. Use {day:date}, whatever {bystander} suggests.
  Please set up individual meetings on {day:date} with {people}. It's for the {purpose}, which take an hour per person.
  {bystander} has sent me the list for the {purpose}: {people}. Give every name on it an hour alone with me on {day:date}.
  Not {other_day:date} after all. I'll hold the {purpose} on {day:date}, face to face with one person at a time, for sixty minutes: {people}.
  Book the {purpose}, please. Day: {day:date}. Who: {people}. One meeting of an hour per person.
  I'd like to get the {purpose} done on {day:date}. That means an hour in private for {people}, with no sharing of slots.
  Everyone but {people} has been through the {purpose}, {bystander} included. Finish the round on {day:date}, with a solo hour per person.
  Can you find one-to-one hours on {day:date} for {people}? It's time for the {purpose}.
  For the {purpose} I see people singly, for an hour. Please book {people} on {day:date}; {bystander} is with another manager.
  Personnel proposed {other_day:date} for my {purpose}, and I said {day:date}. Enter an hour's one-to-one for {people}, person by person.
  The {purpose} come round again on {day:date}. Please give {people} an hour with me, in a meeting of their own.
  I need to talk to {people} in private on {day:date}, for the {purpose}. Sixty minutes a person, please.
  Strike {bystander} from the {purpose}. That leaves {people}, to be booked on {day:date} for an hour a head, never two together.
  Would you slot the {purpose} into {day:date}? The list is {people}, and the format an hour, one to one.
  {day:date} is set aside for {purpose}, now that {other_day:date} has gone. Book {people}, an hour per person, separately.
  My talk with {bystander} on {past_day:date} was the first of the {purpose}. {people} should get the same, an undivided hour with me alone, on {day:date}.
  Please arrange my {purpose} with {people} for {day:date}. One person, one meeting, one hour.
  It's the season for {purpose}. On {day:date}, put in a one-hour meeting per person for {people}.
  {bystander} reminds me that I have yet to do {purpose} with {people}. Individual hours on {day:date}, please, and nothing on {other_day:date}.
  I want {people} to have an hour of my time on {day:date}, one to one. It's for the {purpose}.
  Make room on {day:date} for {purpose}: a private hour per person, for {people}.
  The notes go to {bystander} by {other_day:date}, but that's my job. Yours is to book {people} for {purpose} on {day:date}, singly, at sixty minutes a time.
change: |
  I forgot {person}, who needs an hour that day too. Shuffle the ones that you booked for this, if you have to.
  Please add an hour with {person} on the same day. You may move the other {purpose} to make it fit.
  One more: {person}, same day and length. If it only works by rearranging this round's other slots, do.
  {person} should have been on the list. Same day, one hour; move the others in this round if need be.
  Can you squeeze in {person} as well? Rearranging the other {purpose} that day is fine.
  Add {person} to that day, please, for an hour. The slots that you made for this may be swapped about.
