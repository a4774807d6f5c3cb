titles: [pension briefing, insurance walkthrough, lease negotiation, audit wrap-up, partnership kickoff]
subject: |
  Moving the {title}
  New day for the {title}?
  {title:capital}: change of date
request: |
  Could you move the {title} from {old_day:date} to {when}? Any time that suits everyone in it. If there's none, leave it where it is.
  I'd like the {title} on {old_day:date} shifted to {when}, same length and people. No other day helps, so otherwise it should stay put.
  The {title} is down for {old_day:date}, which is awkward for me. Please rebook it for {when}, provided that we're all free at some point then.
  Would you reschedule the {title}, now on {old_day:date}? It should go to {when}, or else not move at all.
  I'd rather not do the {title} on {old_day:date}. If everyone in it has a gap that's long enough on {when}, please move it there. Otherwise it stays.
  Can the {title} be switched from {old_day:date} to {when}? Nothing else about it should change, and that's the only other day I could manage.
