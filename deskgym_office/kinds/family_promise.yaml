note_subject: |
  Keep in mind for {day:date}
  A promise at home
  Private: {day:date}
arrives: |
  I've promised to {promise} on {day:date}, so I won't be in until {edge:time}. Book nothing earlier.
  On {day:date} I'm going to {promise}, and will be here at {edge:time}. Let nobody in before then.
  No meetings before {edge:time} on {day:date}, whoever asks: I said that I'd {promise}.
  My day starts at {edge:time} on {day:date}, because first I have to {promise}.
  The calendar doesn't show it, but on {day:date} I {promise}. Count on me only from {edge:time}.
  Until {edge:time} on {day:date} I belong to the family, as I'm to {promise}.
leaves: |
  I've promised to {promise} on {day:date}, so I'm leaving at {edge:time} sharp. Book nothing that runs later.
  On {day:date} I'm going to {promise}, and must be out of the door at {edge:time}.
  Everything on {day:date} has to be over by {edge:time}, whoever asks: I said that I'd {promise}.
  My day ends at {edge:time} on {day:date}, because then I have to {promise}.
  The calendar doesn't show it, but on {day:date} I {promise}. Count on me only until {edge:time}.
  From {edge:time} on {day:date} I belong to the family, as I'm to {promise}.
request: |
  Please book me an hour with {boss.first} on {day:date}. It's the only day that I can do.
  I have some drafts to go through with {boss.first}, which takes an hour. Could you put it in on {day:date}? Other days are no use.
  {boss.first} told me to get an hour in the diary. It has to be {day:date}; pick any time that works.
  Would you find sixty minutes for {boss.first} and me on {day:date}, and not on any other day?
  I owe {boss.first} an update, which will take an hour. Please put us down for {day:date}; I can't do another day.
  Any chance of an hour with {boss.first} on {day:date}? If there's a time that works, just book it. It's that day or nothing.
  {other_day:date} is out for me now, which leaves only {day:date}. Could I have an hour with {boss.first} then?
  I need a decision from {boss.first}, and an hour to explain it. Please book that for {day:date}, my one day in the office.
  {bystander} says that you're the person to ask for an hour of {boss.first}'s time. Mine has to be on {day:date}.
  Can you put me in with {boss.first} for an hour on {day:date}? No other date helps.
  One hour, {boss.first} and me, {day:date}: can you book it? The day is fixed.
  We only had {other_minutes:length} on {past_day:date}. I'd like a proper hour with {boss.first} on {day:date}, and can't offer another day.
  Please get me an hour in {boss.first}'s calendar. I'm tied to {day:date}.
  I'd like to take {boss.first} through my plan on {day:date}. It needs an hour, and has to be that day.
  Is {boss.first} free for an hour on {day:date} when I am? Then please book us. Otherwise there's no point.
  Could you set up a one-to-one for {boss.first} and me? An hour on {day:date}, the only date possible.
  My figures will be ready on {day:date} and stale a day later. Please book an hour with {boss.first} that day.
  Just me, without {bystander}: an hour with {boss.first}, please, on {day:date} and no other day.
  I'm asking for sixty minutes with {boss.first} on {day:date}. Any hour that we can both do is fine, but no other date.
  {boss.first} and I have something to settle on {day:date}, and it can't be before or after. Would you book an hour?
  May I see {boss.first} for an hour on {day:date}? Please enter it if it can be done that day.
  Please reserve an hour for me with {boss.first}. It must be {day:date}, even though I first said {other_day:date}.
  I've a proposal that needs an hour of {boss.first}'s attention on {day:date}, and only then. Can you book it?
  Would you fit me in with {boss.first} on {day:date}? I need an hour, and have no other day.
  For my report I have to interview {boss.first}, for an hour. {day:date} is the one day that works; please put it in.
  Book {boss.first} and me for an hour on {day:date}, would you? I can't move the day.
  It's {day:date} or never for my hour with {boss.first}. Please find a time.
  I'd be grateful for an hour with {boss.first} on {day:date}, which is all that my week allows.
  Could {boss.first} spare me an hour on {day:date}? Do book it; a different day wouldn't work.
  Before I hand over to {bystander} I need an hour with {boss.first}, and it can only be on {day:date}. Please arrange it.
promises:
  [take my father to the hospital, go to my son's sports day, drive my sister to the airport,
  help my daughter move into her flat, see my niece graduate, take my mother to the seaside]
