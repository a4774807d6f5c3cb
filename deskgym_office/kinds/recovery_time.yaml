strains: [board hearing, television interview, keynote speech, physiotherapy session, press conference]
topic: ["rest after the {what}"]
fact: |
  {boss.first} gets {value:length} of rest after any {what}
  the break that follows {boss.first}'s {what} lasts {value:length}
  after each {what}, {boss.first} needs {value:length} to recover
  {boss.first} is left in peace for {value:length} once the {what} ends
  every {what} is followed by {value:length} of quiet for {boss.first}
  the recovery time after {boss.first}'s {what} is {value:length}
  {boss.first} takes {value:length} off after a {what}
  after a {what}, {boss.first} sees nobody for {value:length}
procedure: |
  Nothing may be booked into that time, even though the calendar shows it as free.
  It isn't entered in the calendar, but no meeting may start before it is over.
  Keep that stretch empty, whoever asks.
request: |
  Could you book me the first hour that {boss.first} can do after the {what} on {day:date}? No other day works.
  I need sixty minutes with {boss.first} on {day:date}, as soon after the {what} as is allowed. {other_day:date} would be too late or too soon, like any other day.
  {bystander} will hear about the {what} on {other_day:date}, but I must on the day itself, {day:date}. Please give me the earliest permitted hour with {boss.first} once it's over.
  Please find the earliest hour for {boss.first} and me after the {what} on {day:date}; it can't be another day.
  I'd like to be the first to see {boss.first} after the {what} on {day:date}, for an hour. Book the soonest start that's allowed, that day only.
  The last {what} was on {past_day:date}, and I waited a week for my debrief. After the one on {day:date}, book my hour with {boss.first} at the first moment that you may, and on no later day.
  Can you get me an hour with {boss.first} on {day:date}, at the earliest allowed time after the {what}? It's that day or never.
  I have to go over the {what} with {boss.first} on {day:date}, not on {other_day:date}. An hour, please, starting as early afterwards as the rules let it.
  {other_minutes:capital} minutes won't do; I need a full hour with {boss.first}. Make it the first that's permissible following the {what} on {day:date}, or else nothing.
  After the {what} on {day:date}, when is {boss.first} first available? Please book me an hour from then. Other days are no use.
  Please put me in for an hour with {boss.first} on {day:date}, as close behind the {what} as is permitted. {bystander} needn't come, and the day is fixed.
  Forget my request for {other_day:date}. What I want is {boss.first}'s first bookable hour after the {what}, which is on {day:date}. No other date helps.
  Book {boss.first} and me for an hour on {day:date}, please, at the first allowed moment after the {what}. Only that day will do.
  I'm writing up the {what} on {day:date}, and need an hour with {boss.first} that same day, as soon afterwards as may be.
  My notes are due with {bystander} on {other_day:date}, but the talk has to be on {day:date}: one hour with {boss.first}, beginning the minute that meetings are allowed again after the {what}.
  Would you reserve the earliest possible hour with {boss.first} after the {what} on {day:date}? I can't do another day.
  As soon as {boss.first} may be disturbed after the {what} on {day:date}, I'd like an hour. Please book it, for that day only.
  On {past_day:date} I got {other_minutes:length} in a corridor. On {day:date}, and only then, I'd like a real hour with {boss.first}, the soonest that can be had after the {what}.
  One hour with {boss.first}, please, on {day:date} and no other day. It should start as early after the {what} as it can.
  The {what} is on {day:date}. Could I have {boss.first}'s first permitted hour after it? A different day is no good.
  {bystander} had {other_day:date} in mind, which is no use to me. Put me down for sixty minutes with {boss.first} on {day:date}, first in line when the {what} and whatever goes with it are over.
  Please schedule an hour for me with {boss.first} following the {what} on {day:date}, at the earliest time allowed. The date can't change.
  I want {boss.first}'s impressions of the {what} while they're fresh. Book the soonest hour that you may on {day:date}, or none.
  Although I'm in on {other_day:date} as well, only {day:date} serves. An hour with {boss.first} then, please, with the least wait after the {what} that is allowed.
  Can I follow the {what} on {day:date} with an hour of {boss.first}'s time? Take the first start that's permitted, on that day alone.
  I need the earliest hour that {boss.first} is allowed to give after the {what} on {day:date}. Please book it; no other day works.
  Not {other_minutes:length} but an hour, and not {other_day:date} but {day:date}: that's my meeting with {boss.first}. Start it as promptly after the {what} as you're permitted to.
  Would you book my debrief with {boss.first}? It's an hour on {day:date}, strictly, as soon as possible after the {what}.
  Please give me the first hour that can be booked with {boss.first} after the {what} on {day:date}. It has to be that day.
  {bystander} saw {boss.first} after the {what} of {past_day:date}, and now it's my turn. An hour on {day:date}, no other day, from the earliest time that's open after it.
page_fact: |
  {boss.first} gets {value:length} of rest after any {what}
  the break that follows {boss.first}'s {what}, which itself takes 90 minutes, lasts {value:length}
  a pause of 20 minutes proved too short, so after each {what} {boss.first} has {value:length} to recover
  {boss.first} is left in peace for {value:length} once the {what} ends
  every {what} is followed by {value:length} of quiet for {boss.first}, and not just by 15 minutes
  the recovery time after {boss.first}'s {what} is {value:length}, the first 10 minutes of it outdoors
  {boss.first} takes {value:length} off after a {what}
  other events get 15 minutes, but a {what} earns {boss.first} a rest of {value:length}
  {value:length} is how long {boss.first} rests after a {what}, however much the 20 minutes before it were rushed
  after a {what}, {boss.first} sees nobody for {value:length}
  the rest after a {what}, often misquoted as 45 minutes, is {value:length} for {boss.first}
  {boss.first} unwinds for {value:length} after a {what}, of which 25 minutes go on a walk
