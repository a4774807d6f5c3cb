titles: [[catch-up, 3], [mentoring session, 4], [numbers chat, 5], [coaching session, 6]]
subject: |
  My {title} with {guest.first}
  Next {title}
  The usual with {guest.first}
request: |
  Please book my next {title} with {guest} on {when}. Same time, length and room as always.
  It's time for another {title} with {guest}. Put it in for {when}, just as we usually have it, room included.
  {guest} and I are due our {title}. Make it {when}, and keep to the hour, the length and the room that we're used to.
  Could you set up the {title} with {guest} for {when}? We're creatures of habit, so copy everything from the last few, down to the room.
  I'd like my regular {title} with {guest} on {when}. Don't change a thing: the usual start, the usual length, the usual room.
  Another {title} with {guest}, please, on {when}. The past ones will tell you when, where and for how long.
