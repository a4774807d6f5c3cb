tickets: [login fails, report is blank, wrong VAT on invoice, export is slow, needs a new user, asks for training]
topic: ["support for {what}"]
fact: |
  {what} is on the {value} plan
  {what} has {value} support
  the service level for {what} is {value}
  {what} pays for the {value} level
  we treat {what} as a {value} client
  the plan that covers {what} is {value}
  {what} has signed up for {value} cover
  the support contract with {what} is a {value} one
  {value} is the level that {what} is entitled to
  {what} counts as {value} for support
  we owe {what} service at the {value} level
  {what} belongs in the {value} tier
procedure: |
  Tickets get high priority on gold, normal on silver, and low on bronze.
  Bronze means low priority for their tickets, silver normal, and gold high.
  A ticket's priority follows the plan: gold is high, silver is normal, bronze is low.
request: |
  What {firm} has open with Support has no priority yet. Please set it, according to their plan.
  Could you give each open {firm} ticket the priority that their support plan entitles them to?
  I don't know how to rank {firm}'s open tickets. Would you look up their service level, and set the priority to match?
  Support can't start on {firm} until the open tasks have a priority. Please fill in the right one for that client.
  Please rank {firm}'s open support tickets. The priority depends on which plan they have.
  {firm} rang to ask where they are in the queue, and I found that their open tickets have no priority. Could you set what their service level calls for?
  {other_firm} is all sorted, but {firm}'s open tickets still lack a priority. Please set it by their plan.
  The priority field is blank on what's open for {firm}. Would you complete it in line with their support level?
  {bystander} logged the {firm} tickets without a priority. Can you give the open ones whatever their contract provides?
  How urgent is {firm}'s support work? Please put the answer on their open tickets, as their plan dictates.
  Please triage {firm}: each open ticket should carry the priority that goes with their service level.
  I keep mixing up {firm} and {other_firm}. It's the former whose open tickets need a priority, by their support plan.
  {firm} should get the service that they pay for, no more and no less. Please set the priority of their open tickets accordingly.
  Would you prioritise the unresolved {firm} tickets? Go by the plan that they're on.
  The support queue sorts by priority, and {firm} has none, so they're at the bottom. Please give their open tickets the proper one.
  Set the priority on {firm}'s open support tasks, please, to the one for their tier.
  I'm visiting {firm} soon, and want their open tickets ranked as their plan requires. Could you do that?
  Ever since {past_day:date} {firm}'s tickets have come in unranked. Please put the right priority for their plan on those still open.
  Can you see to it that {firm}'s open tickets have the priority that their support level gives them?
  {firm} has tickets waiting with no priority. Their plan decides it; please enter it.
  Support asks whether {firm} is high, normal or low. Please check their plan and mark the open tickets.
  Please bring {firm}'s open tickets into line with their service level. At present they have no priority at all.
  {bystander} did {other_firm}'s tickets, and left {firm}'s. Would you set the priority of the open ones, per their plan?
  A priority is missing from each open {firm} ticket. It should be the one that their support contract earns.
  Could you grade the open tickets from {firm}? The level of their plan gives the priority.
  Nobody has said how fast we must deal with {firm}. Please set that as the priority of their open tickets, following their plan.
  The report shows {firm}'s open tickets as "priority: none". Please correct that to what their service level says.
  Please look at which support plan {firm} has, and give their open tickets the matching priority.
  Before Support picks up {firm}'s open tickets, they need a priority that fits the client's plan. Would you add it?
  I'd like the {firm} tickets that are still open to be ranked. Use the priority that belongs to their level of support.
