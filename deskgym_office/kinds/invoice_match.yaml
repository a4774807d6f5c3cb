order: ["{order}: {cents:money}"]
procedure: |
  Approve an invoice that agrees with its order. Reject it as a mismatch if the amount differs, and as a duplicate if the order has been paid before.
  Each order is paid once, at exactly this amount. A second invoice is rejected as a duplicate, and one for another amount as a mismatch.
  Invoices for other amounts than these are rejected (mismatch), as are those for an order that we've settled already (duplicate). Pay the others.
request: |
  Please check the pending {firm} invoices against our purchase orders, and approve or reject each.
  {firm} has sent in some invoices. [Could|Can] you match them to the purchase orders on file, and decide them?
  Before we pay {firm}, somebody has to compare their open invoices with the list of purchase orders. Would you, and then decide each one?
  Go through {firm}'s pending invoices with the purchase orders beside you, please. Pass the sound ones, and reject the rest.
  I'd like the {firm} account cleared. Their purchase orders are among the documents; please approve or reject what's pending.
  We have undecided invoices from {firm}. See whether the purchase orders bear them out, and settle them one way or the other.
  {other_firm} is paid up, so next is {firm}. Please decide their open invoices by the purchase orders.
  {firm} is asking about payment. Would you check their invoices against what we ordered, and approve or reject them?
  {bystander} normally matches {firm}'s invoices to the purchase orders. Could you do it today, and decide each?
  Please settle the {firm} invoices in the queue. Our purchase orders are the yardstick.
  There are invoices from {firm} awaiting a decision. The list of purchase orders says how to treat them.
  The payment run needs a yes or a no on each {firm} invoice. Please give it, after a look at the purchase orders.
  Can you reconcile {firm}'s pending invoices with our orders, and decide them accordingly?
  Please do the usual check of invoices against purchase orders for {firm}, and approve or reject as it turns out.
  I wrote {other_firm} on your note, but it's {firm} whose invoices are open. Please match them to the orders and decide them.
  Would you vet what {firm} has billed us? Compare it with the purchase orders, then approve or reject each pending invoice.
  {firm}'s invoices have been waiting since last week. Please decide them, with the purchase orders to hand.
  Each open invoice from {firm} cites a purchase order. Please look those up, and decide the invoices.
  For the month's close, {firm}'s pending invoices must be decided. Check them against the purchase orders, please.
  Please process the invoices from {firm}: find their purchase orders in the documents, and approve or reject.
  I can't sign for {firm} until their invoices are matched to orders. Would you match them, and make the decisions yourself?
  Could you clear the {firm} invoices? Approve those that the purchase orders support, and reject any others.
  {bystander} has filed the purchase orders for {firm}. Please use them to decide that supplier's pending invoices.
  What do we really owe {firm}? Go by the purchase orders, and approve or reject their open invoices.
  Please give {firm}'s undecided invoices the once-over against our orders, and record a decision on each.
  The {firm} invoices are yours to decide today. The purchase orders have all that you need.
  A batch from {firm} is sitting in approvals. Would you hold each invoice up to its purchase order, and decide it?
  Kindly approve or reject the outstanding {firm} invoices, as the purchase orders dictate.
  We pay {firm} only against purchase orders. Please decide their pending invoices on that basis.
  After {other_firm} on {past_day:date}, {firm} is the last supplier to be done. Please check their invoices against the orders, and settle each.
