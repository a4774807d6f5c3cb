tickets: [login fails, report is blank, wrong VAT on invoice, export is slow, needs a new user, asks for training]
topic: ["support for {what}"]
fact: |
  {what} is on the {value} plan
  {what} has {value} support
  the service level for {what} is {value}
  {what} pays for the {value} level
  we treat {what} as a {value} client
  the plan that covers {what} is {value}
procedure: |
  Tickets get high priority on gold, normal on silver, and low on bronze.
  Bronze means low priority for their tickets, silver normal, and gold high.
  A ticket's priority follows the plan: gold is high, silver is normal, bronze is low.
subject: |
  Priority for {firm} tickets
  {firm} tickets
  How urgent is {firm}?
request: |
  What {firm} has open with Support has no priority yet. Please set it, according to their plan.
  Could you give each open {firm} ticket the priority that their support plan entitles them to?
  I don't know how to rank {firm}'s open tickets. Would you look up their service level, and set the priority to match?
  Support can't start on {firm} until the open tasks have a priority. Please fill in the right one for that client.
  Please rank {firm}'s open support tickets. The priority depends on which plan they have.
  {firm} rang to ask where they are in the queue, and I found that their open tickets have no priority. Could you set what their service level calls for?
