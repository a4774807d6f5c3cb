jobs: [spare parts, revised drawings, installation date, credit note, test certificate, sample pack]
request: |
  {firm} is close to walking away. Whenever they write today to chase something, set that task to high priority within {within} minutes. Only what they chase.
  For the rest of the day: if {firm} mails to press us on a piece of work, its task goes to high priority, within {within} minutes of the mail. Leave their other tasks alone.
  I expect complaints from {firm}. Each time that they say something is urgent or late, you have {within} minutes to raise the matching task to high. Do nothing more than that.
  We can't afford to upset {firm} today. If they chase any item, make its task high priority, and do it within {within} minutes. Items that they aren't chasing stay as they are.
  A rule for today: a mail from {firm} that presses for something means high priority for that one task, set no more than {within} minutes after it arrives.
  Keep an eye on what {firm} sends today. Anything that they're impatient about should be raised to high on the board within {within} minutes, and nothing else.
  {other_firm} has calmed down, and now it's {firm}. When they push for something today, put its task on high within {within} minutes.
  Today, whatever {firm} hurries us on becomes a high-priority task. You have {within} minutes from each such mail.
  {bystander} warns me that {firm} will be on at us all day. Mark the task high for each thing that they chase, inside {within} minutes.
  Should {firm} write to ask where something has got to, lift that task to high. Please don't take more than {within} minutes over it. This holds until tonight.
  Their contract is up for renewal, so {firm} comes first today: any job that they chase gets high priority in {within} minutes at most.
  Until we close, treat a nudge from {firm} as an order to set the task concerned to high. {within} minutes is the limit each time.
  I told {firm} that we'd jump if they shouted. So when they do today, raise the task in question to high, within {within} minutes.
  If {firm} complains of a delay today, find the task and make it high priority. Be quick: {within} minutes from their mail.
  Watch the inbox for {firm}. Where they want something sooner, its task should show high priority no later than {within} minutes on.
  Standing order until this evening: {firm} chases, you set that task to high. Time allowed: {within} minutes.
  {firm} has several jobs with us. Those that they press for today, and only those, go up to high, each within {within} minutes.
  We lost {other_firm} by being slow, and I won't lose {firm}. Every task that they chase today is to be on high within {within} minutes.
  Please look after {firm} today. A mail that urges us on calls for high priority on its task, within {within} minutes.
  When {firm} gets restless about an item today, bump its task to high. I'd like that done within {within} minutes of their writing.
  I've promised {firm} a response time of {within} minutes today. The response is to give high priority to the task that they're chasing.
  For today only, {firm} may jump the queue. Set a task to high as soon as they chase it, and in any case within {within} minutes.
  There may be some sharp mails from {firm}. Answer each by raising the task that it presses for to high, in under {within} minutes.
  Any reminder from {firm} today that something is overdue or urgent: high priority for that task, please, within {within} minutes.
  {bystander} usually does this, but today it's you: tasks that {firm} chases are set to high, within {within} minutes of the mail.
  All day, please escalate what {firm} is waiting for impatiently. That means high priority on the task, at most {within} minutes after they write.
  {firm} is auditing its suppliers today. If they ask us to speed something up, the board must show it as high within {within} minutes.
  Don't let a chaser from {firm} sit for more than {within} minutes today. Dealing with it means setting its task to high priority.
  One thing to keep up all day: as {firm} chases a job, make that job's task high priority. Each has to be done within {within} minutes.
  I'm nervous about {firm}. From now until tonight, give top billing (priority high) to each task that they hurry us on, within {within} minutes.
chase_subject: |
  Our {job}
  About the {job}
  {job:capital}
chase: |
  We are still waiting for the {job}, and it is holding us up. Please hurry it along.
  What has become of the {job}? This is now urgent for us.
  I have to press you on the {job}. We expected to hear days ago.
  No sign of the {job} yet, and my patience is wearing thin.
  My boss asks me daily about the {job}. Can this be speeded up, please?
  We cannot go on without the {job}. Things need to move now.
  I said last week that the {job} could wait. That is no longer so: please hurry.
  Thanks for the update on the {job}, but we need it much sooner than that.
  I am sorry to nag, but the {job} really cannot wait any longer.
patience_subject: |
  Our {job}
  About the {job}
  {job:capital}
patience: |
  Just to say that there is no hurry with the {job}. The agreed date is fine.
  Thanks for the update on the {job}. We are happy to wait.
  Take your time over the {job}; nothing at our end depends on that.
  We were anxious about the {job} last week, but that has passed. No rush.
  Nothing urgent: we still want the {job}, but only in due course.
  Please don't rush the {job} on our account. We are not ready.
  My boss has stopped asking about the {job}, so whenever suits you is fine.
  We are still waiting for the {job}, and are quite content to go on waiting.
  There is no need to speed up the {job}. Our own plans have slipped.
