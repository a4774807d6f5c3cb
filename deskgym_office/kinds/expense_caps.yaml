# What each is for, and the least and the most in cents.
limits: [[hotel, 12000, 24000], [taxi, 3500, 8000], [dinner, 4500, 9500], [train, 9000, 19000],
  [parking, 2500, 5500], [flight, 25000, 60000]]
claim: ["{what:capital} claim", "{what:capital} claim, [site visit|customer visit]", "{what:capital} claim, [sales trip|training day]", "{what:capital} claim, [recruiting trip|audit visit]"]
topic: ["{what} claims"]
fact: |
  the cap on a {what} claim is {value:money}
  a {what} claim may come to {value:money} at most
  we pay no {what} claim above {value:money}
  the limit for one {what} claim is {value:money}
  {value:money} is the most that a {what} claim can be
  {what} claims are capped at {value:money} each
procedure: |
  Approve a claim up to and including that amount. Reject a larger one outright, as over the limit.
  Anything higher is rejected as over the limit, with no part payment. The rest are approved.
  Claims within it, or exactly on it, are approved in full. The others are rejected as over the limit.
subject: |
  {what:capital} claims [waiting|to decide]
  [Pending|Open] {what} claims
  Can you clear the {what} claims?
request: |
  [A few|Some] {what} claims are waiting for me. Please approve or reject each one, by the rules.
  People are asking about their {what} claims. [Could|Would] you decide the pending ones for me?
  I haven't had a minute for the {what} claims in my queue. Go through them and settle each, please.
  Please deal with the {what} claims that are still pending. The usual cap applies.
  Finance is nagging me about undecided {what} claims. Would you give each a yes or a no, according to policy?
  There's a backlog of {what} claims under my name. Pass those that qualify, and turn down the rest.
change: |
  The cap on {what} claims has just changed to {value:money}. That goes for those that were pending this morning too, so please decide them again.
  Sorry about this: the {what} limit is {value:money} from now on, and it covers the claims that you decided today. Please correct any that come out differently.
  New figure for {what} claims: {value:money}. Today's decisions have to follow it, so revisit them. Earlier days' stand.
  The board has just set the {what} cap at {value:money}, and backdated it to this morning. Please check today's decisions against it, and reverse any that it changes.
  Hold on: {what} claims are now limited to {value:money}. Apply that to the batch that you've just done, please, though not to older ones.
  A new cap came through a minute ago. For the {what} claims that were pending today, it's {value:money}. Please put right whatever that affects.
