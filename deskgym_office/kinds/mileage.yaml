# What each is for, and the least and the most in cents.
limits: [[car, 30, 48], [van, 40, 62], [motorbike, 18, 28], [minibus, 55, 80]]
topic: ["mileage by {what}"]
fact: |
  the mileage rate for a {what} is {value:money} per km
  we pay {value:money} for each km by {what}
  a kilometre by {what} is worth {value:money}
  journeys by {what} are repaid at {value:money} a km
  the {what} rate stands at {value:money} per kilometre
  each km travelled by {what} earns {value:money}
  travel by {what} is reimbursed at {value:money} per km
  one km by {what} counts for {value:money}
procedure: |
  Approve the claim for the whole distance times the rate, to the cent.
  The amount to approve is that rate times all the kilometres travelled, with no rounding.
  Whoever approves enters the amount: every km travelled, at that rate, exact to the cent.
in_all: |
  {distance} km in all
  {distance} km, there and back together
  total distance {distance} km
each_way: |
  {distance} km each way, there and back
  went {distance} km out, and the same back
  return trip, {distance} km in each direction
answer: |
  Oops. It was {distance} km in all.
  I've looked at the odometer: {distance} km, counting both ways.
  The whole trip came to {distance} km.
request: |
  I've put in a mileage claim for a trip by {what}, but the form leaves the amount blank. Could you work it out and approve it?
  My {what} mileage is sitting in approvals without an amount. Please approve it for whatever I'm owed. I'd have gone by {other_what} if I had one.
  The {other_what} that I'd hoped to borrow wasn't free, so I went by {what}. Would you calculate the mileage on my claim, and approve that sum?
  Could you approve my mileage claim (the {what} trip)? I didn't know the rate, so there's no figure on it yet.
  There's a pending mileage claim from me, by {what}. It needs the right amount putting in when you approve it.
  I'm out of pocket for a journey by {what}, which {bystander} did by {other_what}. My claim is filed; please price it and pass it.
  Please approve my claim for travel by {what}, at the proper rate.
  I went by {what}, not by {other_what} as planned, and have claimed the mileage. Could you fill in the amount and approve it?
  Fuel alone cost me {other_money:money} this month. Can you turn the kilometres on my {what} claim into euros, and approve the result?
  Would you settle my mileage? It was a trip by {what}, and the claim has no amount so far.
  {bystander} says that you approve mileage. Mine is for a trip by {what}; please work out what it comes to.
  Next time I'll take a {other_what}. This time it was the {what}, and I'd like the distance paid, please. The claim awaits your sum and your approval.
  My claim for the journey by {what} only needs an amount and your approval. Could you do both?
  I made a site visit by {what} last week. Please approve the mileage for the amount that's due.
  A {other_what} would have been quicker, but the {what} is what I have. Please put a figure on my travel claim and sign it off.
  Can you price my mileage claim? It's by {what}. Then please approve it.
  The system wouldn't let me enter an amount for my {what} mileage. Please add it as you approve the claim.
  Whatever {bystander} got for going by {other_what}, I'd just like what's right for my {what}. The claim is in; please compute it and approve it.
  Please pay me for my trip by {what}. The mileage claim is pending, with the amount left to you.
  I've claimed for a journey by {what}. Would you apply the rate, and approve it?
  Having sold the {other_what}, I now get about by {what}, for work too. There's a claim of mine for that, to be reckoned up and approved, please.
  Could you look at my pending mileage, by {what}, and approve the correct amount?
  One mileage claim from me, by {what}, amount unknown. Please calculate and approve.
  I may have said {other_what} in the corridor; the claim rightly says {what}. Would you work out my money and release it?
  I'd be glad to have my {what} mileage approved. You'll need to work out the sum.
  My trip by {what} hasn't been repaid yet. Please approve the claim at the going rate.
  It rained all the way, and I envied everyone with a {other_what}. Still, the {what} got me there. Please approve my claim for what those kilometres are worth.
  Please complete my mileage claim with the amount, and approve it. I travelled by {what}.
  The mileage for my outing by {what} is waiting for you. Could you approve what it adds up to?
  {bystander} guesses {other_money:money} for my trip by {what}, but please do the real sum, and approve my claim for that.
page_fact: |
  the mileage rate for a {what} is {value:money} per km
  we pay {value:money} for each km by {what}, though the printed form says {near:money}
  a kilometre by {what}, which the tax office puts at {near:money}, is worth {value:money} with us
  journeys by {what} are repaid at {value:money} a km
  the {what} rate stands at {value:money} per kilometre, and not at {near:money} as many believe
  the {near:money} in the welcome pack is a misprint, and each km by {what} earns {value:money}
  travel by {what} is reimbursed at {value:money} per km
  our sister company pays {near:money}, but our own rate by {what} is {value:money} a km
  {value:money} a km is what a trip by {what} brings, even if other firms go by {near:money}
  one km by {what} counts for {value:money}
  the rate by {what}, often misquoted as {near:money}, is {value:money} per km
  mileage by {what} comes to {value:money} a km, the staff council's {near:money} having been refused
