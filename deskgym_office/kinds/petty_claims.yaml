tins: [Workshop, Showroom, Laboratory]
things: [extension leads, a doormat, masking tape, a kettle, storage boxes, work gloves, a stepladder]
subject: |
  {tin} cash, today
  Standing in for me on {tin} cash
  Today's {tin} cash claims
request: |
  People will write to you today about {tin} cash claims. Decide each within {within} minutes of their mail: approve up to {limit:money}, and reject anything more as over the limit.
  For today you run the {tin} cash. Whenever someone tells you of a claim on it, settle it within {within} minutes. Up to {limit:money} is a yes; above that, reject it as over the limit.
  I expect a few {tin} cash claims in the course of the day. Nobody should wait more than {within} minutes after mailing you. Approve those of {limit:money} or less, and reject the others as over the limit.
  I'm leaving the {tin} cash to you today. As each claimant writes, decide their claim inside {within} minutes: approved if it's no more than {limit:money}, and otherwise rejected as over the limit.
  Today's {tin} cash claims are yours to decide, and people will mail when they file one. The limit is {limit:money}; reject what's over it, for that reason, and approve the rest. Take no longer than {within} minutes over any.
  Whenever a mail announces a {tin} cash claim today, you have {within} minutes to settle it. Pass it if it's at most {limit:money}. If not, reject it as over the limit.
change: |
  I was too stingy. For {tin} cash claims that come in from now on, the limit is {limit:money}. What you've decided stands.
  Make the {tin} cash limit {limit:money} for the rest of the day. Don't reopen the earlier ones.
  A change for new {tin} cash claims only: you may now go up to {limit:money}.
claim_subject: |
  {tin} cash claim
  Claim for {thing}
  Bought {thing}
claim: |
  I've just filed a {tin} cash claim for {thing}.
  I had to buy {thing}, and have claimed it from {tin} cash. It's in approvals now.
  There's a new claim from me on the {tin} cash, for {thing}.
