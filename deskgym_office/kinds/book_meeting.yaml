topics: [the reorganisation, next year's targets, the office move, the new website, the tender, the apprenticeship scheme]
subject: |
  Meeting about {topic}
  Time to talk about {topic}
  {topic:capital}: find us a slot
request: |
  I need {minutes:length} with {people} on {day:date}, about {topic}. It has to be that day.
  Please book {minutes:length} on {day:date} for me, {people}. Any time that we're all free will do, but no other day.
  Can you get {people} together with me for {minutes:length}? Only {day:date} is any use. The subject is {topic}.
  We have to talk about {topic} on {day:date}, no sooner and no later. Find {minutes:length} that suits {people} and me, and put it in.
  Set up a meeting on {topic}, please: {people}, {minutes:length}, on {day:date} or not at all.
  {people} want to go over {topic} with me. Allow {minutes:length}, and make it {day:date}; other days are out.
called_off: |
  We've settled it by phone, so that meeting is off. Please take it out of the calendar.
  Scrap this one after all. Cancel what you booked.
  Change of plan: we no longer need to meet on this. Please remove it.
other_day: |
  {other.first} now says that the papers won't be ready. Please make it {day:date} instead, with the same people and length.
  Sorry, wrong day. The meeting should be on {day:date}; all else stays the same.
  This has to shift to {day:date}. Find a time then for the same group, and free the old slot.
