strains: [board hearing, television interview, keynote speech, physiotherapy, press conference]
topic: ["rest after the {what}"]
fact: |
  {boss.first} gets {value:length} of rest after any {what}
  the break that follows {boss.first}'s {what} lasts {value:length}
  after each {what}, {boss.first} needs {value:length} to recover
  {boss.first} is left in peace for {value:length} once the {what} ends
  every {what} is followed by {value:length} of quiet for {boss.first}
  the recovery time after {boss.first}'s {what} is {value:length}
procedure: |
  Nothing may be booked into that time, even though the calendar shows it as free.
  It isn't entered in the calendar, but no meeting may start before it is over.
  Keep that stretch empty, whoever asks.
subject: |
  An hour with {boss.first}?
  Can I see {boss.first} on {day:date}?
  One-to-one with {boss.first}
request: |
  Could you book me an hour with {boss.first} on {day:date}? No other day works. I know that it's the day of the {what}.
  I need sixty minutes with {boss.first} on {day:date}, and only then. I gather that there's some rule about the {what} that day.
  Please find an hour for {boss.first} and me on {day:date}; it can't be another day. I hope that the {what} leaves room.
  Is there an hour for me in {boss.first}'s calendar on {day:date}, {what} permitting? If so, please book it. Later or earlier days are no good.
  I'd like an hour with {boss.first} on {day:date}, the only day that I'm in. Please book it, bearing in mind whatever is laid down about the {what}.
  Can you get me into the diary for an hour on {day:date}? It's that day or never. I'm told that the {what} comes with conditions.
