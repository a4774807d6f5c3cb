personal: [Dentist, Call with Mum, Eye test, School pick-up, Swim, Lunchtime walk with Dad]
why: |
  I'm running on empty.
  I've worked three weekends in a row.
  My doctor says that I have to slow down.
  I need a few quiet hours, for once.
  I haven't seen my family in daylight for a week.
  I can feel a migraine week coming on.
  I have to get some sleep before the big trip.
  I'm no use to anyone when I'm this tired.
  I promised myself a slow afternoon.
request: |
  {why} On {when}, cancel every meeting from {start:time} on that has only colleagues in it. Keep those with outside guests, and anything personal.
  {why} Please clear my internal meetings on {when}, starting at {start:time} or later. If somebody from another firm is coming, it stays, and so do my personal appointments. {other_day:date} can stay as it is.
  {why} I thought of stopping at {other_time:time}, but let's say {start:time}. After that on {when} I want nothing but my personal things and meetings with outsiders. Cancel the rest.
  {why} Drop the in-house meetings that begin at or after {start:time} on {when}. Don't touch personal entries, or any meeting that an outside guest attends.
  {why} Would you call off my meetings with colleagues on {when}, from {start:time} onwards? Where an outsider is invited too, I'll go, and my private appointments are not to be touched.
  {why} {other_day:date} is beyond saving, so the afternoon of {when} is mine, from {start:time}. Only personal entries and meetings with someone from outside survive. Please cancel the others.
  {why} From {start:time} on {when}, colleagues will have to do without me: cancel those meetings. Visitors and my own appointments stay.
  {why} Take out whatever is purely internal on {when} from {start:time}, not just from {other_time:time} as I said before. Personal things and anything with an outside guest remain.
  {why} I tried this on {past_day:date} and was talked out of it. On {when}, scrap each staff-only meeting that starts at {start:time} or after; spare outsiders and my private entries.
  {why} Please empty the afternoon of {when}, counting from {start:time}. The exceptions are personal appointments, and meetings that include someone from another company.
  {why} Cancel my meetings on {when} from {start:time}, unless they're personal or have a guest from outside. {bystander} will grumble, but never mind.
  {why} Leave {other_day:date} alone, and thin out {when}: nothing internal may start at {start:time} or later. So cancel those, and keep the personal ones and those with people from other firms.
  {why} On {when} I'll see only outsiders once it's {start:time}. Cancel the meetings that are just with our own people, and leave my personal entries.
  {why} Strike the internal meetings from my calendar on {when}, beginning with any at {start:time}. Those with a client or supplier stay, as does whatever is personal.
  {why} Even the ones after {other_time:time} must go: all colleague-only meetings on {when} that begin from {start:time}. Cancel them, but nothing personal, and nothing that an outsider is coming to.
  {why} Could you free me on {when} from {start:time}? Cancel what involves only staff. I won't let down outside guests, or miss anything personal.
  {why} I'd like a quiet afternoon on {when} rather than on {other_day:date}. From {start:time}, cancel all but personal appointments and meetings with outside guests.
  {why} Personal entries stay, and so does any meeting with a visitor. Everything else that starts at or after {start:time} on {when} is to be cancelled, whatever {bystander} says.
  {why} Please cancel, for {when}, the meetings from {start:time} in which everybody works here. My personal appointments don't count as meetings.
  {why} The morning of {when} can stand. From {start:time}, call off everything internal, keeping what's personal or has an outsider in it.
  {why} On {past_day:date} I was in meetings until {other_time:time} without a break. So on {when}, remove the in-house ones from {start:time} onwards. Outside guests and private matters are exempt.
  {why} Be ruthless with {when}: from {start:time} on, cancel any meeting without an outside guest. Personal entries are sacred.
  {why} I'm withdrawing from internal meetings on {when}, as of {start:time}. Please cancel them, and keep the personal entries and those with other firms.
  {why} {bystander} suggested {other_day:date}, but I've picked {when} to wind down. Once the clock says {start:time}, only outsiders and personal plans keep their places. Cancel what's left.
  {why} Make some room on {when}, please. Any meeting at {start:time} or later goes, except where it's personal or an outsider attends.
  {why} Our own people can wait. Cancel their meetings with me on {when} from {start:time}, but not if someone from outside is there too, and not my personal ones.
  {why} The cut-off on {when} is {start:time}, though I once said {other_time:time}. What starts then or later gets cancelled, bar personal appointments and anything with an external guest.
  {why} Please go through {when} from {start:time} to the evening, and cancel each meeting that has colleagues only. Personal things stay put.
  {why} I want the second half of {when} back. Starting at {start:time}, cancel the internal meetings, and leave the personal and the external ones.
  {why} Nothing changes on {other_day:date}. On {when}, though, I'm unavailable to staff from {start:time}, so cancel accordingly; meetings with outsiders go ahead, and so do my private plans.
