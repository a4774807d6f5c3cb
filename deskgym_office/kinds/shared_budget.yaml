purchases: [test equipment, design work, software licences, translation, user research, prototypes, signage, consultancy, video production]
topic: ["the {what} budget"]
fact: |
  project {what} has a budget of {value:money} in all
  the total budget for {what} is {value:money}
  {what} may spend {value:money} altogether
  spending on {what} is limited to {value:money} overall
  the most that {what} can spend, all told, is {value:money}
  {value:money} is set aside for the whole of {what}
  {what} has {value:money} to cover everything
  the funds for {what} come to {value:money} in all
procedure: |
  What has been approved already counts against it. Take pending purchases oldest first: approve each that still fits, and reject any other as over the limit.
  That includes purchases approved earlier. Go through the pending ones by date, earliest first. One that doesn't fit in what is left is rejected as over the limit, and the next gets its turn.
  Earlier approvals use it up too. It's first come, first served: in order of date, approve every purchase for which enough remains, and reject the others as over the limit.
request: |
  The {what} team has purchases waiting. Please decide them, and keep within the budget.
  [Could|Would] you approve or reject the pending {what} purchases? {other_project} has none, for once.
  {other_project} has stopped asking for money, and {what} has started. Settle its open purchase requests as the budget allows.
  Please go through what {what} wants to buy, and say yes or no to each. We mustn't overspend.
  I'm holding up {what} by not deciding its purchases. Do it for me, with an eye on the budget.
  We overspent on {other_project} by {other_money:money}, and won't on {what}. Let through what its funds can bear, and refuse the rest of what's undecided.
  Please decide the open purchases on {what}, by its budget.
  It's {what}, not {other_project}, that has purchases pending. Would you approve or reject them as the budget permits?
  {bystander} would like to know which of the things ordered for {what} can go ahead. Please give each its verdict; the money from {other_project} isn't available.
  Can you clear the {what} purchase queue? The budget decides what passes.
  There are undecided purchases on {what}. Approve what it can afford, and reject what it can't.
  As with {other_project} last year, the shopping list for {what} has landed on my desk. Please rule on every open item, according to what's left in the pot.
  Would you check {what}'s pending purchases against its budget, and decide them?
  {what} has sent up some purchase requests. Please settle them without breaking the budget.
  Suppliers are waiting for orders from {what}, says {bystander}, who has come over from {other_project}. Please grant or refuse the outstanding requests, as funds allow.
  Please take the spending decisions on {what} for me. What's pending must fit the budget.
  I'd like the {what} purchases decided today, within the budget that it has.
  My note said {other_project}, in error. The project whose buying needs a yes or a no is {what}; stay inside its means, please.
  Approve or reject each waiting {what} purchase, please, as the budget rule says.
  The {what} people want answers on their purchases. Could you give them, going by the budget?
  How far does the money for {what} stretch? Decide its open requests accordingly. Nothing needs doing about {other_project}.
  Please apply the budget to the purchases that {what} has pending, and record the decisions.
  Several purchases for {what} are in approvals. Would you decide them, minding the budget?
  {other_project} and {what} are often confused. Only the second has spending to be signed off, and I'd like you to accept or refuse each piece within its allowance.
  Could you deal with {what}'s purchase requests? Each needs approving or rejecting against the budget.
  It's budget time for {what}: please decide all of its pending purchases.
  Since {past_day:date} I've thought of nothing but {other_project}, and {what} has gone without its orders. Please decide them, up to what it may spend.
  Please work through the open {what} purchases, and let the budget settle each.
  I need a decision on everything that {what} has asked to buy. Keep to its budget, please.
  {bystander} ran {other_project} on a shoestring, and expects the same of {what}. Go through the latter's waiting requests, and allow those that there's money for; reject any others.
another_subject: |
  One more for {what}
  Another {what} purchase
  Late request on {what}
another: |
  I've just put in one more purchase for {what}. Could you decide it, on the same budget as the others?
  There's a new {what} purchase from me in the queue. Please approve or reject it, depending on what's left.
  Sorry to come after the rest: my {what} purchase is now in the system, and needs a decision under the same budget rule.
page_fact: |
  project {what} has a budget of {value:money} in all
  the total budget for {what} is {value:money}, though its team asked for {near:money}
  {what}, first estimated at {near:money}, may spend {value:money} altogether
  spending on {what} is limited to {value:money} overall
  the most that {what} can spend, all told, is {value:money}, and not {near:money} as many believe
  the {near:money} in the launch slides is a misprint, and {value:money} is set aside for the whole of {what}
  {what} has {value:money} to cover everything
  a similar project got {near:money}, but the budget of {what} is {value:money} in total
  {value:money} is all that there is for {what}, whatever became of the bid for {near:money}
  the funds for {what} come to {value:money} in all
  the whole {what} budget, often misquoted as {near:money}, is {value:money}
  {what} must make do with {value:money} from start to end, the figure of {near:money} having been only a guess
