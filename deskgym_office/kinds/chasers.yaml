jobs: [spare parts, revised drawings, installation date, credit note, test certificate, sample pack]
subject: |
  Keep {firm} happy today
  If {firm} chases
  {firm} is getting restless
request: |
  {firm} is close to walking away. Whenever they write today to chase something, set that task to high priority within {within} minutes. Only what they chase.
  For the rest of the day: if {firm} mails to press us on a piece of work, its task goes to high priority, within {within} minutes of the mail. Leave their other tasks alone.
  I expect complaints from {firm}. Each time that they say something is urgent or late, you have {within} minutes to raise the matching task to high. Do nothing more than that.
  We can't afford to upset {firm} today. If they chase any item, make its task high priority, and do it within {within} minutes. Items that they aren't chasing stay as they are.
  A rule for today: a mail from {firm} that presses for something means high priority for that one task, set no more than {within} minutes after it arrives.
  Keep an eye on what {firm} sends today. Anything that they're impatient about should be raised to high on the board within {within} minutes, and nothing else.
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
  We cannot go on without the {job}. It needs to move now.
patience_subject: |
  Our {job}
  About the {job}
  {job:capital}
patience: |
  Just to say that there is no hurry with the {job}. The agreed date is fine.
  Thanks for the update on the {job}. We are happy to wait.
  Take your time over the {job}; nothing at our end depends on that.
  I said last week that we were anxious about the {job}, but that has passed. Whenever suits you.
  Nothing urgent: I only wanted to confirm that we still want the {job}, in due course.
  Please don't rush the {job} on our account. We are not ready ourselves.
