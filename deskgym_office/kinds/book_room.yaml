events: [product demo, graduate welcome, customer panel, safety talk, award presentation]
subject: |
  Room for the {event}
  {event:capital}: time and room
  Booking the {event}
request: |
  Please book {boss.first} and me for the {event}: {minutes:length} on {when}. The room has to seat {seats} in all and have a {equipment}. I'll invite the others myself.
  The {event} is on {when}, and takes {minutes:length}. Could you put it in for {boss.first} and me only, in a room with a {equipment} and at least {seats} seats?
  I'm hosting the {event} with {boss.first} on {when}. We need {minutes:length} when we're both free, and a room for {seats} with a {equipment}. Leave the audience off the invitation.
  Can you find {minutes:length} on {when} for the {event}? Just {boss.first} and me on the booking, but there'll be {seats} of us in the room, and we can't do without a {equipment}.
  For the {event} on {when} I need {boss.first} for {minutes:length}. Please book the two of us, and nobody else, into a room with a {equipment} that holds {seats}.
  Would you arrange the {event}? It's {minutes:length} on {when}, with only {boss.first} and me as invitees. Counting the audience we're {seats}, and the room must have a {equipment}.
change: |
  It has grown: we'll be {seats} in all. Please make sure that the room is big enough. I can bring my own equipment now, so only the seats matter.
  More people have signed up, so we need {seats} seats. Forget the {equipment}, and change rooms if you have to.
  The head count is now {seats}. Would you see that we have a room of that size? We no longer need the {equipment}.
