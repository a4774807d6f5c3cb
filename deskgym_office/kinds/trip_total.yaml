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
  the house rate for the {what} is {value:money}
  a single {what} goes into our books as {value:money}
  we turn {what} into euros at {value:money} apiece
procedure: |
  Use this rate in every report, whenever the money was spent.
  It applies to all totals, whatever the date of the expense.
  Reports use the rate in force today, even for older spending.
request: |
  What did the {trip} trip cost us? Add up its approved claims in EUR at our exchange rates, and reply with the figure, to the cent.
  I need one number for the {trip} trip: all approved claims, converted to EUR at the company's rates. Reply with it, unrounded.
  Please reply with the total of the approved {trip} trip claims, in euros and cents, at our official rates.
  Somebody is bound to ask me about the {trip} trip. Reply with the exact sum that we approved for it, in EUR at our own rates.
  Could you total the {trip} trip for me? Approved claims only, in EUR at the company's rates, to the cent. A reply with the figure is enough.
  How much did we pay out on the {trip} trip, leaving aside anything rejected? Answer with the exact amount in EUR, at house rates.
  {bystander} guesses that the {trip} trip was cheap. Please reply with what its approved claims really come to, in EUR at our rates, to the cent.
  For the board I need the cost of the {trip} trip. Sum the approved claims, convert to EUR at our rates, and reply with the exact figure.
  Would you add up what was approved for the {trip} trip? I'd like it in EUR, at company rates and unrounded, as a reply.
  Reply with the {trip} trip's total, please. Count approved claims, use our exchange rates, and give euros and cents.
  I'm deciding whether to repeat the {trip} trip. What did its approved claims amount to in EUR, at our rates? Reply to the cent.
  Please convert the approved {trip} trip claims to EUR at the company's rates, and reply with their exact sum.
  The {trip} trip is all settled now. Can you reply with the total approved, in EUR by our own rates, to the cent?
  What's the bottom line for the {trip} trip? I mean approved claims, in EUR at house rates, exactly. Send it as a reply.
  I have a blank in my report for the {trip} trip. Please reply with its approved spending in EUR, at our rates and to the cent.
  Tell me by reply what we spent on the {trip} trip: the approved claims, in euros at our exchange rates, with no rounding.
  Could you work out the cost of the {trip} trip in EUR? Take the approved claims at our rates, and reply with the precise total.
  {bystander} needs the euro total of the {trip} trip from me. Please reply with it: approved claims, company rates, to the cent.
  Please tot up the {trip} trip. Only what was approved counts, at our rates into EUR. Reply with the exact amount.
  How many euros went on the {trip} trip? Use the approved claims and our official rates, and reply to the cent.
  I'd like the exact cost of the {trip} trip in a reply, meaning its approved claims in EUR at the rates that we use.
  One figure, please, by reply: the approved claims of the {trip} trip, in EUR at our rates, cents included.
  The claims for the {trip} trip are in several currencies. Please reply with the approved total in EUR, at company rates, to the cent.
  Can you put a price on the {trip} trip? Add its approved claims at our exchange rates, and reply with the unrounded sum in EUR.
  Finance wants my figure for the {trip} trip. Would you reply with the approved claims' total, in EUR at our rates, exact?
  Please reckon up all that we approved for the {trip} trip, in EUR at house rates. Reply with the result, to the cent.
  Was the {trip} trip worth it? First I need its cost: reply with the approved claims' sum in EUR, at our rates, to the cent.
  Send me the total for the {trip} trip as a reply. It's the approved claims that I want, exactly, in EUR at the company's rates.
  Would you calculate what the {trip} trip came to? Approved items only, our own exchange rates, euros and cents, in a reply.
  For next year's plan, reply with this year's {trip} trip cost: every approved claim, turned into EUR at our rates, not rounded.
page_fact: |
  one {what} counts as {value:money}
  our rate is {value:money} to the {what}
  we book 1 {what} at {value:money}
  {what} converts at {value:money} each
  the company values one {what} at {value:money}
  each {what} spent is counted as {value:money}
  {value:money} is what we reckon for one {what}, though the bank gives {near:money}
  the house rate for the {what} is {value:money}
  the papers quote {near:money}, but for us one {what} makes {value:money}
  a single {what} goes into our books as {value:money}
  we turn {what} into euros at {value:money} apiece
  the {what} stands at {value:money} in our accounts, and not at the airport's {near:money}
