titles: [[catch-up, 3], [mentoring session, 4], [numbers chat, 5], [coaching session, 6]]
request: |
  Please book my next {title} with {guest} on {when}. Same time, length and room as always.
  It's time for another {title} with {guest}. Put it in for {when}, just as we usually have it, room included.
  {guest} and I are due our {title}. Make it {when}, and keep to the hour, the length and the room that we're used to.
  Could you set up the {title} with {guest} for {when}? We're creatures of habit, so copy everything from the last few, down to the room.
  I'd like my regular {title} with {guest} on {when}. Don't change a thing: the usual start, the usual length, the usual room.
  Another {title} with {guest}, please, on {when}. The past ones will tell you when, where and for how long.
  Not {other_day:date} but {when} for my next {title} with {guest}. Time, length and room are as ever.
  Please repeat my {title} with {guest} on {when}, in the same room and at the same hours as before.
  {bystander} reminded me that I owe {guest} a {title}. Book it for {when}, like the earlier ones in time, length and room.
  Put in the customary {title} for {guest} and me on {when}, with its customary slot and room.
  Would you book {guest} for our {title} on {when}? Start, length and room follow the previous ones.
  The {title} with {guest} has dropped out of my calendar. Please add one on {when}, at the old time, for the old length, in the old room.
  On {when} I want my {title} with {guest}, exactly as we've had it so far, in the same room.
  Please carry on the series of my {title} with {guest}: next on {when}, with hour, duration and room unchanged.
  {guest} asked for {other_day:date}, but our {title} will be on {when}. Book it as usual, room and all.
  Book the usual with {guest} for {when}, please. I mean the {title}, at its normal time and length and in its normal room.
  Can you schedule a {title} with {guest} on {when}? Look at the last ones for the time, the length and the room.
  I never remember when or where {guest} and I have our {title}, or for how long. Please book the same again on {when}.
  My {title} with {guest} should next be on {when}. Everything else, the room too, is as it always is.
  Please enter a {title} for {when} with {guest}, modelled on the past ones: same start, same length, same room.
  It's {guest}, not {bystander}, whose {title} is due. Put it on {when}, at the habitual time, length and place.
  Let's keep up the {title} with {guest}. {when:capital}, please, in our regular slot and our regular room.
  Could you copy my last {title} with {guest} to {when}? The time, the length and the room stay.
  {guest} likes routine. So for our {title} on {when}, book the hour, the length and the room that we always have.
  One {title} with {guest} on {when}, please, no different from the others in time, length or room.
  Would you fix my next {title} with {guest}? The day is {when}, and the rest, including the room, is tradition.
  I've told {guest} that our {title} is on {when}, "same time, same place". Please book that, for the same length too.
  Please reserve our usual room and time on {when} for the {title} with {guest}, for as long as it usually runs.
  The next {title} with {guest} falls on {when}. Book it the way that the earlier ones were booked, with their room.
  Same again with {guest}, please: the {title}, on {when}, matching the previous ones in start, length and room.
