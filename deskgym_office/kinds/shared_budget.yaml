purchases: [test equipment, design work, software licences, translation, user research, prototypes, signage, consultancy, video production]
topic: ["the {what} budget"]
fact: |
  project {what} has a budget of {value:money} in all
  the total budget for {what} is {value:money}
  {what} may spend {value:money} altogether
  spending on {what} is limited to {value:money} overall
  the most that {what} can spend, all told, is {value:money}
  {value:money} is set aside for the whole of {what}
procedure: |
  What has been approved already counts against it. Take pending purchases oldest first: approve each that still fits, and reject any other as over the limit.
  That includes purchases approved earlier. Go through the pending ones by date, earliest first. One that doesn't fit in what is left is rejected as over the limit, and the next gets its turn.
  Earlier approvals use it up too. It's first come, first served: in order of date, approve every purchase for which enough remains, and reject the others as over the limit.
subject: |
  {what} purchases
  Spending on {what}
  {what}: what can we afford?
request: |
  The {what} team has purchases waiting. Please decide them, and keep within the budget.
  [Could|Would] you approve or reject the pending {what} purchases? I doubt that the budget covers them all.
  {what} keeps asking for money. Settle its open purchase requests as the budget allows.
  Please go through what {what} wants to buy, and say yes or no to each. We mustn't overspend.
  I'm holding up {what} by not deciding its purchases. Do it for me, with an eye on the budget.
  There are undecided purchases on {what}. Let through what the budget can bear, and refuse the rest.
another_subject: |
  One more for {what}
  Another {what} purchase
  Late request on {what}
another: |
  I've just put in one more purchase for {what}. Could you decide it, on the same budget as the others?
  There's a new {what} purchase from me in the queue. Please approve or reject it, depending on what's left.
  Sorry to come after the rest: my {what} purchase is now in the system, and needs a decision under the same budget rule.
