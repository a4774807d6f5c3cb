# The sentences around the situations, by split. The two splits share none.
train:
  company:
    - You are {chief}, chief executive of {company}, {about} with {staff} staff.
    - You are {chief}. You run {company}, {about} that employs {staff} people.
    - This is the inbox of {chief}, CEO of {company}, {about} with a team of {staff}. That is you.
  # A rule's first clause holds its condition. `lower` and `higher` are actions.
  always:
    - "{topic} (priority {priority}): {lower}."
    - "{topic} (priority {priority}): in every case, {lower}."
    - "{topic}, priority {priority}: {lower}."
  threshold:
    - "{topic} (priority {priority}): up to {limit}, {lower}; above that, {higher}."
    - "{topic} (priority {priority}): over {limit}, {higher}; otherwise {lower}."
    - "{topic}, priority {priority}: under {limit}, {lower}; for anything more, {higher}."
    - "{topic}, priority {priority}: above {limit}, {higher}; below that, {lower}."
  named:
    - "{topic} (priority {priority}): if it involves {first} or {second}, {higher}; otherwise {lower}."
    - "{topic}, priority {priority}: for {first} and {second}, {higher}; for anyone else, {lower}."
  reply:
    - answer it yourself
    - you decide and reply
    - reply personally
    - it stays with you, so reply
  # A reply, in a rule about money.
  sign:
    - it needs your signature
    - sign it off yourself
  schedule:
    - book a meeting
    - it needs a meeting
    - talk it through in a meeting
    - schedule a call
  delegate:
    - "{owner} in {team} handles it"
    - hand it to {owner} in {team}
    - delegate to {owner}
    - "{owner} owns it"
  ignore:
    - no answer is needed
    - ignore it
    - archive it unanswered
  ignored_priority:
    - An email that should be ignored has priority 1, whatever its topic.
    - Whatever needs no answer counts as priority 1, under any heading.
  away:
    - "{owner} is away today. Reply yourself to anything that would have gone to them."
    - "{owner} is off sick, so whatever you would hand to them, answer yourself."
  covered:
    - "{owner} is away today, but {person} is covering, so keep delegating as usual."
    - "{owner} is off sick. {person} is covering and takes whatever you would hand to them."
  follow_ups:
    - >-
      A follow-up (Re:) overrides the email that it refers to. Act on the original email and ignore
      the follow-up itself. Ignore a request that has been withdrawn.
    - >-
      Where there is a follow-up (Re:), its facts are the latest. The action goes on the original;
      the follow-up needs no answer, and nor does an original that it withdraws.
  greetings: ["Hi {chief},", "{chief},", "Hello {chief},", "Morning {chief},", "Dear {chief},"]
  sign_offs: ["Thanks,\n{me}", "Best,\n{me}", "{me}", "Many thanks,\n{me}", "Regards,\n{me}"]
  loud_subjects: ["URGENT: ", "IMPORTANT: ", "Action required: ", "PLEASE READ: ", "[High priority] "]
  loud:
    - Please read this one first!
    - I really need your attention on this.
    - Flagging this as top priority.
    - This can't get lost in your inbox!
    - Sorry to shout, but this matters.
    - I've marked this urgent for a reason.
    - Nothing else I've sent you this month is as important.
    - Please don't scroll past this.
    - I wouldn't write if this weren't serious.
    - This needs attention, and I mean that!
  quiet:
    - Sorry to add to your pile.
    - Just a small one from me.
    - I nearly didn't bother you with this.
    - Hope your week is going well.
    - A quick note between other things.
    - You may have heard this already.
    - I know how busy you are, so I'll be brief.
    - This may be nothing.
    - One more for the list, I'm afraid.
    - I don't want to make a fuss.
  deadline:
    - I need to know where this stands by {time}.
    - The cut-off on this is {time} today.
    - Anything after {time} will be too late.
    - This has to be moving by {time}.
    - Could I hear something by {time}? After that it's out of my hands.
    - I can hold things until {time}, but no longer.
    - The deadline I'm working to is {time}.
    - If nothing has happened by {time}, the moment will have passed.
    - Please get this in hand by {time}.
    - For timing, {time} today is the latest that works.
    - I'm unreachable from {time}, so it has to be before then.
  # These bring a follow-up to the length of other emails, so that length doesn't mark it out.
  afterthoughts:
    - I know that a second email from me is the last thing you need, but I wanted you to have the latest.
    - I tried your phone first and it went to voicemail, so I'm putting it in writing instead.
    - I'm writing this from the train, so forgive any typos. I'll be back at my desk before long.
    - I've kept the same subject line so that you can find the two messages together.
    - If you've already started on my first message, thank you, and I hope this doesn't cost you much time.
    - That should be the last you hear from me on the subject for now. Thanks for bearing with me.
    - I've told the others involved the same thing, so everybody should be working from one version.
    - It seemed better to write again than to let you go on wondering what the position was.
  corrected:
    - I gave you the wrong figure earlier. It's {amount}, not {earlier}. Everything else stands.
    - "A correction to my last email: where I wrote {earlier}, please read {amount}. Sorry about that."
    - I've just had the final number, and it comes to {amount}. The one I sent you was out of date.
    - I checked again after writing, and {earlier} was a mistake. The real figure is {amount}.
  withdrawn:
    - Please disregard my earlier email. It has been settled and there's nothing left to decide.
    - Things have changed since I wrote, and I'm withdrawing this. Sorry for the noise.
    - You can take this off your list. It's no longer going anywhere, so nothing is needed.
  moved:
    - "The timing has changed since I wrote: the deadline on this is now {time}. The rest stands."
    - One update. I've just learned that the cut-off is {time} today, so please go by that.
    - Same request as before, but with a new deadline. It has to be in hand by {time}.
  chased:
    - Just making sure that my earlier email reached you. Nothing has changed at this end.
    - I've double-checked the details since writing, and they're all as I gave them.
    - Bumping this in case it got buried. There's no news, and it's still open.
test:
  company:
    - You, {chief}, lead the {staff} employees of {company}, {about}.
    - "{company} is {about} with {staff} on the payroll, and you, {chief}, are its managing director."
  always:
    - "{topic} [priority {priority}]: as a rule, {lower}."
    - "Priority {priority}, {topic}: whatever the details, {lower}."
  threshold:
    - "{topic} [priority {priority}]: when the figure is below {limit}, {lower}; when it isn't, {higher}."
    - "Priority {priority}, {topic}: once it goes over {limit}, {higher}; short of that, {lower}."
  named:
    - "{topic} [priority {priority}]: where {first} or {second} is concerned, {higher}; elsewhere, {lower}."
    - "Priority {priority}, {topic}: with {first} or {second}, {higher}; with all others, {lower}."
  reply:
    - write the reply yourself
    - deal with it personally
  sign:
    - your own signature settles it
  schedule:
    - put a meeting in the calendar
    - nothing is settled without a meeting
    - get everyone on a call
  delegate:
    - pass it to {owner} of {team}
    - it belongs to {owner}
    - "{owner} of {team} takes it from there"
  ignore:
    - let it go unanswered
    - you can safely ignore it
    - send no answer
  ignored_priority:
    - Mail that is rightly ignored is worth priority 1, never its topic's.
  away:
    - With {owner} away until next week, their share comes back to you for a reply.
  covered:
    - With {owner} away until next week, {person} is covering their share, so pass it on as before.
  follow_ups:
    - >-
      Trust a follow-up (Re:) over the message that it follows, but take the action on that first
      message. Follow-ups themselves, and anything that they withdraw, are to be ignored.
  greetings: ["Good morning {chief},", "Hey {chief},", "{chief} -", "Hi there {chief},"]
  sign_offs: ["Cheers,\n{me}", "Kind regards,\n{me}", "- {me}", "With thanks,\n{me}"]
  loud_subjects: ["ATTENTION: ", "Time-sensitive: ", "!! ", "Do not miss: "]
  loud:
    - Drop whatever else you're doing!
    - I can't stress enough how much this matters.
    - Put this at the top of your list, please.
    - This is a big one!
    - Red flag on this, from where I sit.
    - Whatever you skip today, don't skip this!
  quiet:
    - Forgive the interruption.
    - Only a little thing, I hope.
    - I wasn't sure this was worth an email.
    - I trust all is well with you.
    - Apologies for yet another message.
    - I'll keep this low-key.
  deadline:
    - The window closes at {time}.
    - Some word is needed no later than {time}.
    - Once it's past {time} there's nothing more I can do.
    - I've been given until {time} on this.
    - It keeps until {time} and not a minute more.
    - We have until {time} to do something about it.
    - Everything hangs on a step being taken by {time}.
  afterthoughts:
    - Two messages in one morning is bad manners, I realise, but better that than crossed wires.
    - I'm dictating this between appointments, which is why it isn't more polished than it is.
    - You'll find my first note further down your inbox, should you want the background again.
    - Everyone at this end has been brought up to date, so you won't get conflicting stories.
  corrected:
    - My apologies, I was reading from an old sheet. Replace {earlier} with {amount}.
    - The number has been revised since my first message and now stands at {amount}.
    - Scratch the {earlier} I quoted. Having gone back through it, I make it {amount}.
  withdrawn:
    - Events have overtaken my first message, so consider it withdrawn.
    - Stand down on this one. It sorted itself out and no longer needs anybody.
  moved:
    - The goalposts have shifted, and we're now working to {time}. Otherwise it's as I said.
    - Forget any timing you had in mind for this. I've been told {time}, final.
  chased:
    - Nudging this back to the top. The position is exactly what it was.
    - In case you were waiting for an update from me, there isn't one. My first message holds.
