topics: [the reorganisation, next year's targets, the office move, the new website, the tender, the apprenticeship scheme]
request: |
  I need {minutes:length} with {people} on {day:date}, about {topic}. It has to be that day.
  Please book {minutes:length} on {day:date} for me, {people}. {other_day:date} was my first thought, but only this day will do.
  {bystander} has bowed out of {topic}, which leaves {people}. Get them together with me on {day:date}, no other day, for {minutes:length}.
  We have to talk about {topic} on {day:date}, no sooner and no later. Find {minutes:length} that suits {people} and me, and put it in.
  Set up a meeting on {topic}, please: {people}, {minutes:length}, on {day:date} or not at all. I'll brief {bystander} afterwards.
  Last time we gave {topic} {other_minutes:length}; {minutes:length} is more like it. {people} should be there with me, and {day:date} is the one day that works.
  {people} want to go over {topic} with me. Allow {minutes:length}, and make it {day:date}; other days are out.
  The papers on {topic} are due on {other_day:date}, but the meeting must be on {day:date}. Put in {minutes:length} for {people} and me.
  Whatever {bystander} may have said about {other_day:date}, I'm seeing {people} on {day:date} or never. Reserve {minutes:length} for {topic}.
  Can you get {people} round a table with me? It's about {topic}, takes {minutes:length}, and can only be on {day:date}.
  I'd like {people} in my office on {day:date} for {minutes:length}. Leave {bystander} out of it, and don't try another day.
  {day:date} is the only day for {topic}. They asked for {other_minutes:length} and are getting {minutes:length}: "they" being {people}. Please find us a time.
  Diary job: {topic}, {day:date} only, {minutes:length}. Guests: {people}.
  We didn't finish {topic} on {past_day:date}. Round two is on {day:date}, with {people}, for {minutes:length}. No other date is possible.
  Forget {other_day:date}. For {topic} I want {minutes:length} on {day:date}, strictly, and the only ones I need are {people}.
  Is there {minutes:length} on {day:date} when {people} and I are all free? If so, book it for {topic}. Another day is no use.
  {bystander} thinks that I should sit down with {people} about {topic}, and I agree. {minutes:capital} minutes, on {day:date} and only then.
  It was going to be {other_minutes:length} with {bystander}. Instead, invite {people} to spend {minutes:length} with me on {day:date}; the date is fixed.
  Would you arrange for me to meet {people} on {day:date}? We need {minutes:length} for {topic}, and the day can't move.
  For {topic} I need a slot of {minutes:length}, rather than the usual {other_minutes:length}. It's with {people}, on {day:date} without fail.
  {people} are the ones who know about {topic}, more than {bystander} does. Have them join me for {minutes:length} at some point on {day:date}, the sole day I can give it.
  Please send an invitation to {people} for {day:date}, at a time when none of us is busy. Length: {minutes:length}. Don't offer other days.
  I promised {bystander} that I'd hear {people} out on {topic}. That needs {minutes:length}, and must happen on {day:date}.
  {other_day:date} would have been nicer, but it has to be {day:date}. Gather {people} and me for {minutes:length} on {topic}.
  Time to decide on {topic}. Get {minutes:length} into the calendar on {day:date}, with {people}. That day or none.
  Could {people} and I have {minutes:length} together on {day:date}? I know that {other_day:date} looks emptier, but it won't do, nor will any other.
  Who: {people}, though not {bystander}. Why: {topic}. How long: {minutes:length}. When: whenever we can all make it on {day:date}, and on no other date.
  Put {topic} in for {day:date}, please, which is the only possible day. {people} will come, and {minutes:length} is enough.
  I've heard from {bystander} on {topic}, and now want {minutes:length} with {people}. Book it on {day:date}; nothing else is any good.
  On {past_day:date} we ran out of time after {other_minutes:length}. Let {people} have {minutes:length} more of me on {day:date}, that day precisely.
called_off: |
  We've settled it by phone, so that meeting is off. Please take it out of the calendar.
  Scrap this one after all. Cancel what you booked.
  Change of plan: we no longer need to meet on this. Please remove it.
  The matter has gone away, so there's nothing to meet about. Please cancel.
  I've had what I needed by mail. Take the meeting out again, would you?
  No need for this any more. Please free everyone's time.
moved: |
  {other.first} now says that the papers won't be ready. Please make it {new_day:date} instead, with the same people and length.
  Sorry, wrong day. The meeting should be on {new_day:date}; all else stays the same.
  This has to shift to {new_day:date}. Find a time then for the same group, and free the old slot.
  {day:date} has fallen through. Please move us all to {new_day:date}.
  Could we do this on {new_day:date}, and not on {day:date}? Nothing else changes.
  New date for this: {new_day:date}. The one on {day:date} should go.
