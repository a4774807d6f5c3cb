personal: [Dentist, Call with Mum, Eye test, School pick-up, Swim, Lunchtime walk with Dad]
why: |
  I'm running on empty.
  I've worked three weekends in a row.
  My doctor says that I have to slow down.
  I need a few quiet hours, for once.
  I haven't seen my family in daylight for a week.
  I can feel a migraine week coming on.
  I have to get some sleep before the big trip.
  I'm no use to anyone when I'm this tired.
  I promised myself a slow afternoon.
# No two of a day share one, since earlier mail is found by it.
subjects: [A lighter afternoon, Clearing the decks, I need some breathing space, Half a day of quiet]
subject: ["{about}"]
request: |
  {why} On {when}, cancel every meeting from {start:time} on that has only colleagues in it. Keep those with outside guests, and anything personal.
  {why} Please clear my internal meetings on {when}, starting at {start:time} or later. If somebody from another firm is coming, it stays, and so do my personal appointments.
  {why} From {start:time} on {when} I want nothing in the calendar but my personal things and meetings with outsiders. Cancel the rest of that afternoon.
  {why} Drop the in-house meetings that begin at or after {start:time} on {when}. Don't touch personal entries, or any meeting that an outside guest attends.
  {why} Would you call off my meetings with colleagues on {when}, from {start:time} onwards? Where an outsider is invited too, I'll go, and my private appointments are not to be touched.
  {why} The afternoon of {when} is mine, from {start:time}. Only two things survive: personal entries, and meetings with someone from outside the company. Please cancel the others.
