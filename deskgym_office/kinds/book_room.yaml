events: [product demo, graduate welcome, customer panel, safety talk, award presentation]
request: |
  Please book {boss.first} and me for the {event}: {minutes:length} on {when}. The room has to seat {seats} in all and have a {equipment}. I'll invite the others myself.
  The {event} is on {when}, and takes {minutes:length}. Could you put it in for {boss.first} and me only, in a room with a {equipment} and at least {seats} seats? A {other_equipment} is no help.
  We invited {other_number} to the {event}, and will be {seats}. Reserve {minutes:length} on {when} under just {boss.first}'s name and mine, somewhere with a {equipment}.
  Can you find {minutes:length} on {when} for the {event}? Just {boss.first} and me on the booking, but there'll be {seats} of us in the room, and we can't do without a {equipment}.
  For the {event} on {when} I need {boss.first} for {minutes:length}. Please book the two of us, and nobody else, into a room with a {equipment} that holds {seats}. {bystander} will bring the audience.
  Never mind a {other_equipment}: what the {event} needs is a {equipment}, and chairs for {seats}. It lasts {minutes:length}, on {when}. Only {boss.first} and I go on the invitation.
  I'm hosting the {event} with {boss.first} on {when}. We need {minutes:length} when we're both free, and a room for {seats} with a {equipment}. Leave the audience off the invitation.
  The {event} was to be on {other_day:date}, and is now on {when}. Please book {minutes:length} for {boss.first} and me alone, in a room that has {seats} seats and a {equipment}.
  {bystander} reckons {other_minutes:length} for the {event}, but make it {minutes:length}. Invitees: {boss.first} and me. Day: {when}. The room must take {seats} and offer a {equipment}.
  Would you arrange the {event}? It's {minutes:length} on {when}, with only {boss.first} and me as invitees. Counting the audience we're {seats}, and the room must have a {equipment}.
  I need a room with a {equipment} on {when}, for {seats} people and {minutes:length}. It's the {event}. Put only {boss.first} and me down; last year's list of {other_number} is out of date.
  I can bring a {other_equipment} to the {event}, so the room only has to supply a {equipment}, and space for {seats}. Book it for {minutes:length} on {when}, with {boss.first} and me as the only names.
  Room wanted for the {event}: {seats} seats, {equipment}, {minutes:length}, {when}. Book it as a meeting of {boss.first} and me.
  {boss.first} has agreed to open the {event} on {when}. Please find the two of us {minutes:length} in a room for {seats} that has a {equipment}. Don't add {bystander} or anyone else.
  The rehearsal on {past_day:date} took {other_minutes:length}; the real {event} gets {minutes:length}, on {when}. It needs a {equipment} and {seats} places. List {boss.first} and me, nobody more.
  Could you get {boss.first} and me a room on {when}? It's for the {event}, so {seats} seats and a {equipment}, for {minutes:length}. The guests needn't be in the booking.
  There will be {seats} at the {event}, down from {other_number}. Please book a room with a {equipment} for {minutes:length} on {when}, inviting just {boss.first} and me.
  A {equipment} is a must for the {event}, and a {other_equipment} would go unused. We're {seats}, for {minutes:length}. Any time on {when} that {boss.first} and I can both do; invite only us.
  Please put the {event} into {boss.first}'s calendar and mine, and no one else's, for {minutes:length} on {when}. Pick a room with a {equipment} and seating for {seats}.
  The flyers say {other_day:date}, wrongly: the {event} is on {when}. Book {boss.first} and me, only, for {minutes:length}, with a {equipment} and room for {seats}.
  {seats} chairs and a {equipment} are all I ask for the {event}. Set aside {minutes:length} on {when} for {boss.first} and me; {bystander} is telling the rest, so keep them off it.
  It's my turn to run the {event}. I need {boss.first}, a {equipment} and a room for {seats}, for {minutes:length} on {when}. The booking is for us two.
  Can {boss.first} and I have a room for the {event} on {when}? Allow {minutes:length}, not {other_minutes:length} as before. It should hold {seats} and have a {equipment}. No other invitees.
  Last time the {event} had a {other_equipment} and {other_number} people. This time it's a {equipment} and {seats}. {minutes:capital} minutes on {when}, please, booked for {boss.first} and me alone.
  For {when}: the {event}, {minutes:length}, {boss.first} and me on the invitation and no others. The room needs {seats} seats or more, and a {equipment}.
  We expect {seats} in all at the {event} on {when}. Would you book a big enough room with a {equipment}, for {minutes:length}? Name only {boss.first} and me.
  {bystander} offered me a {other_equipment} for the {event}, but it's a {equipment} that the room must have, besides seats for {seats}. Fix {minutes:length} on {when} for just {boss.first} and me.
  The {event} needs a home on {when}: {minutes:length}, {seats} seats, a {equipment}. Please book it at a time that suits {boss.first} and me, with only us invited.
  I've told people {when} for the {event}, having ruled out {other_day:date}. Please book {boss.first} and me (only) for {minutes:length}, in a room with a {equipment} for {seats}.
  Of the {other_number} whom I asked, few can come, so with {boss.first} and me the {event} is {seats} strong. We two are the whole booking: {minutes:length}, {when}, wherever there's a {equipment}.
change: |
  It has grown: we'll be {seats} in all. Please make sure that the room is big enough. I can bring my own equipment now, so only the seats matter.
  More people have signed up, so we need {seats} seats. Forget the {equipment}, and change rooms if you have to.
  The head count is now {seats}. Would you see that we have a room of that size? We no longer need the {equipment}.
  Word has got round, and now we're {seats}. Any room that seats us will do, {equipment} or not.
  Please find us {seats} seats after all. The {equipment} can be dropped.
  We've outgrown the plan: {seats} people. Size is now all that I ask of the room.
