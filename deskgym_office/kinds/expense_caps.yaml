# What each is for, and the least and the most in cents.
limits: [[hotel, 12000, 24000], [taxi, 3500, 8000], [dinner, 4500, 9500], [train, 9000, 19000],
  [parking, 2500, 5500], [flight, 25000, 60000]]
claim:
  ["{what:capital} claim", "{what:capital} claim, [site visit|branch visit]",
  "{what:capital} claim, [conference|training day]", "{what:capital} claim, [away day|course]"]
topic: ["{what} claims"]
fact: |
  the cap on a {what} claim is {value:money}
  a {what} claim may come to {value:money} at most
  we pay no {what} claim above {value:money}
  the limit for one {what} claim is {value:money}
  {value:money} is the most that a {what} claim can be
  {what} claims are capped at {value:money} each
  we repay a {what} claim only if it is {value:money} or less
  no {what} claim may exceed {value:money}
procedure: |
  Approve a claim up to and including that amount. Reject a larger one outright, as over the limit.
  Anything higher is rejected as over the limit, with no part payment. The rest are approved.
  Claims within it, or exactly on it, are approved in full. The others are rejected as over the limit.
request: |
  [A few|Some] {what} claims are waiting for me. Please approve or reject each one, by the rules.
  People are asking about their {what} claims. [Could|Would] you decide the pending ones for me? Last month it was {other_what} claims.
  You did the {other_what} claims so nicely last time that I'm giving you the {what} ones. Settle all that are open, please.
  Please deal with the {what} claims that are still pending.
  Finance is nagging me about undecided {what} claims. Would you give each a yes or a no, according to policy?
  I said {other_what} on the phone, and meant {what}: those are the claims with a backlog. Pass the ones that qualify, and turn down the rest.
  I haven't had a minute for the {what} claims in my queue. Go through them and settle each, please.
  This mail is about {what} claims, not {other_what} claims. Please decide those that are pending.
  {bystander} tells me that colleagues are out of pocket over {what} expenses. Can you rule on whichever of those claims are undecided?
  Would you clear the queue of {what} claims? Each should end up approved or rejected.
  The {what} claims have piled up since {past_day:date}. Please decide them as policy requires.
  First it was a fuss about {other_what} receipts, and now it's {what}. Say yes or no to every open claim of the second sort, please.
  Can you take the pending {what} claims off my hands? Decide them by the book.
  I'd like every open {what} claim decided. {bystander} has checked the receipts, so only the amounts matter.
  Staff who claimed for a {what} are still waiting, longer even than they once did for a {other_what}. Please give them their answers.
  Please go through approvals for {what} claims, and approve or reject what's pending.
  My queue has {what} claims in it that I won't get to. Would you decide them in my place?
  Whether each outstanding {what} claim gets paid is now up to you and the policy. {bystander} asked me about a {other_what} once, but that's long settled.
  Decide the open {what} claims, please. The usual rule applies.
  Payroll closes soon, and the {what} claims aren't decided. Could you do them?
  What's holding up the month's accounts is {what} expenses, for once, rather than {other_what} ones. Please accept or refuse each waiting claim.
  I'm told that there are {what} claims with no decision. Please make one for each.
  Please check the pending {what} claims against our policy, and approve or reject them.
  {bystander} thought that I'd dealt with the {what} claims, confusing them with last year's {other_what} claims. I haven't. Would you?
  Could you give a verdict on each {what} claim that's still open?
  The {what} claims need a decision from this office. Please make it for me, claim by claim.
  Anything pending that is a {what} claim: pay it if the rules allow, and refuse it if they don't. I know that you prefer {other_what} claims.
  Would you work through the undecided {what} claims? Approve what you can, and reject what you must.
  It's time that the {what} claims were settled. Please see to those that are pending.
  At {other_money:money} a head, lunch with {bystander} has left me no appetite for {what} claims. Please decide the open ones.
change: |
  The cap on {what} claims has just changed to {value:money}. That goes for those that were pending this morning too, so please decide them again.
  Sorry about this: the {what} limit is {value:money} from now on, and it covers the claims that you decided today. Please correct any that come out differently.
  New figure for {what} claims: {value:money}. Today's decisions have to follow it, so revisit them. Earlier days' stand.
  The board has just set the {what} cap at {value:money}, and backdated it to this morning. Please check today's decisions against it, and reverse any that it changes.
  Hold on: {what} claims are now limited to {value:money}. Apply that to the batch that you've just done, please, though not to older ones.
  A new cap came through a minute ago. For the {what} claims that were pending today, it's {value:money}. Please put right whatever that affects.
page_fact: |
  the cap on a {what} claim is {value:money}
  a {what} claim may come to {value:money} at most, though the printed form says {near:money}
  the {near:money} on the canteen poster is a misprint, and we pay no {what} claim above {value:money}
  the limit for one {what} claim is {value:money}
  {value:money} is the most that a {what} claim can be, and not {near:money} as many believe
  {what} claims, for which the staff council wanted {near:money}, are capped at {value:money} each
  we repay a {what} claim only if it is {value:money} or less
  our sister company allows {near:money}, but our own cap on {what} claims is {value:money}
  {value:money} is where we draw the line for {what} claims, even if other firms go by {near:money}
  no {what} claim may exceed {value:money}
  the ceiling for a {what} claim, often misquoted as {near:money}, is {value:money}
  {what} claims stop at {value:money}, the {near:money} in the welcome pack being an error
