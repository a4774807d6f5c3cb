jobs: [spare parts, revised drawings, installation date, credit note, test certificate, sample pack]
subject: |
  Keep {firm} happy today
  If {firm} chases
  {firm} is getting restless
request: |
  {firm} is close to walking away. Whenever they write today to chase something, set that task to high priority within {within} minutes. Only what they chase.
  For the rest of the day: if {firm} mails to press us on a piece of work, its task goes to high priority, within {within} minutes of the mail. Leave their other tasks alone.
  I expect complaints from {firm}. Each time that they say something is urgent or late, you have {within} minutes to raise the matching task to high. Do nothing more than that.
chase_subject: |
  Our {job}
  About the {job}
  {job:capital}
chase: |
  We are still waiting for the {job}, and it is holding us up. Please hurry it along.
  Where has the {job} matter got to? This is now urgent for us.
  I have to press you on the {job}. We expected to hear days ago.
  No sign of the {job} yet, and my patience is wearing thin.
patience_subject: |
  Our {job}
  About the {job}
  {job:capital}
patience: |
  Just to say that there is no hurry with the {job}. The agreed date is fine.
  Thanks for the update on the {job}. We are happy to wait.
  The {job} can take as long as it takes; nothing depends on it at our end.
