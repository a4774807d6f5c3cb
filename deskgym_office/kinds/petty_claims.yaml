tins: [Workshop, Showroom, Laboratory]
things: [extension leads, a doormat, masking tape, a kettle, storage boxes, work gloves, a stepladder]
request: |
  People will write to you today about {tin} cash claims. Decide each within {within} minutes of their mail: approve up to {limit:money}, and reject anything more as over the limit.
  For today you run the {tin} cash. Whenever someone tells you of a claim on it, settle it within {within} minutes. Up to {limit:money} is a yes; above that, reject it as over the limit.
  I expect a few {tin} cash claims in the course of the day. Nobody should wait more than {within} minutes after mailing you. Approve those of {limit:money} or less, and reject the others as over the limit.
  I'm leaving the {tin} cash to you today. As each claimant writes, decide their claim inside {within} minutes: approved if it's no more than {limit:money}, and otherwise rejected as over the limit.
  Today's {tin} cash claims are yours to decide, and people will mail when they file one. The limit is {limit:money}; reject what's over it, for that reason, and approve the rest. Take no longer than {within} minutes over any.
  Whenever a mail announces a {tin} cash claim today, you have {within} minutes to settle it. Pass it if it's at most {limit:money}. If not, reject it as over the limit.
  {bystander} isn't doing the {tin} cash today, so you are. Claims come with a mail; within {within} minutes, approve up to {limit:money} and reject the rest as over the limit.
  Please mind the {tin} cash until tonight. A claim of up to {limit:money} is approved, a larger one is rejected as over the limit, and either happens within {within} minutes of the mail.
  Standing order for today: {tin} cash claims, decided within {within} minutes of being announced. Yes up to {limit:money}; no, as over the limit, beyond it.
  When colleagues mail you about {tin} cash today, decide their claim in {within} minutes or less. Anything above {limit:money} is rejected as over the limit, and all else approved.
  The {tin} cash will see some claims today. Please approve each that doesn't exceed {limit:money}, and reject the others as over the limit, within {within} minutes of hearing of it.
  I've told everyone that {tin} cash claims get an answer in {within} minutes today. Yours to give: approval up to {limit:money}, and rejection as over the limit above.
  Could you look after {tin} cash claims as they're mailed in today? You may approve {limit:money} at most; reject more as over the limit. Allow yourself {within} minutes each.
  All day, please decide {tin} cash claims promptly, meaning within {within} minutes of the mail. The line is {limit:money}: on or under it approve, over it reject as over the limit.
  You have my authority over the {tin} cash today, up to {limit:money} a claim. Reject bigger ones as over the limit. People will write, and should have a decision within {within} minutes.
  Expect mail about {tin} cash. Each claim needs deciding within {within} minutes: {limit:money} or under is fine, and the rest is rejected as over the limit.
  For the {tin} cash, today's ceiling is {limit:money}. As claims are announced, approve those within it and reject the others as over the limit, taking {within} minutes at most.
  I can't watch the {tin} cash today. Please do, deciding each claim within {within} minutes of its mail. Approve unless it's above {limit:money}, in which case reject it as over the limit.
  Any {tin} cash claim that you're told of today should be settled in {within} minutes. Up to and including {limit:money}, approve. Otherwise reject it as over the limit.
  Keep the {tin} cash moving today, please: {within} minutes from mail to decision, approval for {limit:money} or less, and rejection as over the limit for more.
  People have complained of slow {tin} cash. So today, decide each claim within {within} minutes of their mail, approving up to {limit:money} and rejecting the rest as over the limit.
  Today the {tin} cash is in your hands. No claim over {limit:money} passes (reject it as over the limit), every other does, and none waits more than {within} minutes after its mail.
  Would you stand in for me on {tin} cash? Claimants will mail you. Within {within} minutes, approve what's {limit:money} or below, and reject what's above as over the limit.
  Until close of business, answer each {tin} cash claim within {within} minutes of the mail about it. The most that you may approve is {limit:money}; beyond that, reject as over the limit.
  A job for the whole day: {tin} cash. Decide claims as they're mailed to you, inside {within} minutes. Limit {limit:money}; over it, reject for that reason, and else approve.
  {tin} cash claims will trickle in today, each with a mail. Please approve them up to {limit:money}, reject larger ones as over the limit, and do so within {within} minutes.
  If someone writes today that they've claimed from {tin} cash, decide it within {within} minutes. It's an approval at {limit:money} or less, and a rejection as over the limit at more.
  Please be the {tin} cashier today. That means a decision within {within} minutes of each mail, a yes for claims up to {limit:money}, and "over the limit" for the others.
  I'd like today's {tin} cash claims dealt with as they arrive, in {within} minutes at the outside. Reject those above {limit:money} as over the limit, and approve the remainder.
  The rule for {tin} cash today is {limit:money} a claim, no more. Approve or reject (as over the limit) within {within} minutes of each claimant's mail.
change: |
  I've thought again. For {tin} cash claims that come in from now on, the limit is {limit:money}. What you've decided stands.
  Make the {tin} cash limit {limit:money} for the rest of the day. Don't reopen the earlier ones.
  A change for new {tin} cash claims only: the most that you may approve is now {limit:money}.
  Finance has reset the {tin} cash limit to {limit:money}. That's for claims still to come.
  From this minute, go by {limit:money} for {tin} cash. Earlier decisions aren't affected.
  The next {tin} cash claims are to be measured against {limit:money}. Leave the decided ones.
claim_subject: |
  {tin} cash claim
  Claim for {thing}
  Bought {thing}
claim: |
  I've just filed a {tin} cash claim for {thing}.
  I had to buy {thing}, and have claimed it from {tin} cash. It's in approvals now.
  There's a new claim from me on the {tin} cash, for {thing}.
