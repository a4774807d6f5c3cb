# What each is for, and the least and the most in cents.
limits: [[car, 30, 48], [van, 40, 62], [motorbike, 18, 28], [minibus, 55, 80]]
topic: ["mileage by {what}"]
fact: |
  the mileage rate for a {what} is {value:money} per km
  we pay {value:money} for each km by {what}
  a kilometre by {what} is worth {value:money}
  journeys by {what} are repaid at {value:money} a km
  the {what} rate stands at {value:money} per kilometre
  each km driven in a {what} earns {value:money}
procedure: |
  Approve the claim for the whole distance times the rate, to the cent.
  The amount to approve is that rate times all the kilometres driven, with no rounding.
  Whoever approves enters the amount: every km travelled, at that rate, exact to the cent.
in_all: |
  {distance} km in all
  {distance} km, there and back together
  total distance {distance} km
each_way: |
  {distance} km each way, there and back
  drove {distance} km out, and the same back
  return trip, {distance} km in each direction
answer: |
  Oops. It was {distance} km in all.
  I've looked at the odometer: {distance} km, counting both ways.
  The whole trip came to {distance} km.
subject: |
  My mileage claim
  Mileage for [last week|my site visit]
  Claim for my trip by {what}
request: |
  I've put in a mileage claim for a trip by {what}, but the form leaves the amount blank. Could you work it out and approve it?
  My {what} mileage is sitting in approvals without an amount. Please approve it for whatever I'm owed.
  I took my own {what} to see a customer. Would you calculate the mileage on my claim, and approve that sum?
  Could you approve my mileage claim (the {what} trip)? I didn't know the rate, so there's no figure on it yet.
  There's a pending mileage claim from me, by {what}. It needs the right amount putting in when you approve it.
  I'm out of pocket for a journey in my {what}. The claim is filed; please price it and pass it.
