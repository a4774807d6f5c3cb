trips: [Roadshow, Summit, Expo, Symposium, Convention]
# What each is for, and the least and the most in cents.
limits: [[USD, 85, 96], [GBP, 112, 122], [CHF, 101, 109], [CAD, 63, 70], [AUD, 57, 64], [SGD, 66, 72], [NZD, 52, 58]]
costs: [registration, visa fee, stand hire, freight, interpreter, insurance, phone charges]
topic: ["the {what} exchange rate"]
fact: |
  one {what} counts as {value:money}
  our rate is {value:money} to the {what}
  we book 1 {what} at {value:money}
  {what} converts at {value:money} each
  the company values one {what} at {value:money}
  each {what} spent is counted as {value:money}
procedure: |
  Use this rate in every report, whenever the money was spent.
  It applies to all totals, whatever the date of the expense.
  Reports use the rate in force today, even for older spending.
subject: |
  What did the {trip} trip cost?
  {trip} trip total
  Cost of the {trip} trip
request: |
  What did the {trip} trip cost us? Add up its approved claims in EUR at our exchange rates, and reply with the figure, to the cent.
  I need one number for the {trip} trip: all approved claims, converted to EUR at the company's rates. Reply with it, unrounded.
  Please reply with the total of the approved {trip} trip claims, in euros and cents. Some are in other currencies, so use our official rates.
  Somebody is bound to ask me about the {trip} trip. Reply with the exact sum that we approved for it, in EUR at our own rates.
  Could you total the {trip} trip for me? Approved claims only, in EUR by the handbook's rates, to the cent. A reply with the figure is enough.
  How much did we pay out on the {trip} trip, leaving aside anything rejected? Answer with the exact amount in EUR, at house rates.
