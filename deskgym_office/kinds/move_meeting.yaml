titles: [pension briefing, insurance walkthrough, lease negotiation, audit wrap-up, partnership kickoff]
request: |
  Could you move the {title} from {old_day:date} to {when}? Any time that suits everyone in it. If there's none, leave it where it is.
  I'd like the {title} on {old_day:date} shifted to {when}, same length and people. No other day helps, {other_day:date} included, so otherwise it should stay put.
  {when:capital} is where I want the {title}, which is down for {old_day:date}. Please rebook it, provided that we're all free at some point then. If not, it stays.
  Would you reschedule the {title}, now on {old_day:date}? It should go to {when}, or else not move at all.
  I'd rather not do the {title} on {old_day:date}. If everyone in it has a gap that's long enough on {when}, please move it there. Otherwise it stays.
  {bystander} proposed {other_day:date} for the {title}, but the only day that I could manage instead of {old_day:date} is {when}. Can it be switched, with nothing else changed?
  Please move the {title} to {when}, from {old_day:date}. That's the one alternative; failing it, change nothing.
  It's the {title} that I need moved, not the {other_title}. It is on {old_day:date}, and should be on {when} or stay as it is.
  Is there a time on {when} for everybody in the {title}? Then take it off {old_day:date} and put it there. I can't do {other_day:date} or any other day.
  The {title} clashes with something of mine on {old_day:date}. Could it be held on {when}? Only that day is an option.
  For the {title}, {when} would be much better than {old_day:date}. Please move it if all of us are free, and otherwise leave it.
  We fixed the {title} for {old_day:date} back on {past_day:date}, and things have changed. Either it happens on {when}, or it remains as booked. Please try for the change.
  Can you find the {title} a new time on {when}? It's on {old_day:date} now. No other day, please.
  Please take the {title} out of {old_day:date} and put it into {when}, with the same people for the same time. If that can't be done, let it be.
  I mixed up the {other_title} and the {title}. The second is the one to go to {when}; at present it has {old_day:date}. No third day will do.
  Change of date for the {title}, please: {old_day:date} becomes {when}, if there's a slot for all. If not, no change.
  I'd like to hold the {title} on {when} instead of {old_day:date}. Would you move it? It's that or leave it.
  {old_day:date} has turned awkward for the {title}, and {other_day:date} is worse. {when:capital} is my only other chance, so please rebook it for then if everyone can come.
  Could the {title} go on {when}? I know that it's booked for {old_day:date}, where it should remain if that fails.
  Please rearrange the {title}. Old day: {old_day:date}. New day: {when}, and no other.
  Try {when} for the {title}, would you? {bystander} needs me on {old_day:date}, though I'll keep to that if the others have no common gap.
  Would you shift the {title} to a free time on {when}? It's currently on {old_day:date}, and those are the only two days possible.
  The {title} on {old_day:date} needs a new date, namely {when}. If its people can't all make that, keep the old one.
  Not to {other_day:date}, as I said at first, but to {when}: that's where the {title} of {old_day:date} should move, or nowhere.
  Please see whether the {title} fits on {when}, and if so move it there from {old_day:date}. Don't look at other days.
  I'm hoping to swap {old_day:date} for {when} as the day of the {title}. Could you do it, if all are free? Otherwise it stands.
  On {when} I'd be properly prepared for the {title}, and on {old_day:date} I won't. Please move it, to that day only. The {other_title} isn't affected.
  Move the {title} to {when}, please, keeping its length and its people. Should there be no room, {old_day:date} stays.
  Can we have the {title} on {when}? Please move it from {old_day:date}; another day would be no better.
  The calendar says {old_day:date} for the {title}, and I wish it said {when}. Please make it so if everyone is available, and don't settle for {other_day:date}.
