order: ["{order}: {cents:money}"]
procedure: |
  Approve an invoice that agrees with its order. Reject it as a mismatch if the amount differs, and as a duplicate if the order has been paid before.
  Each order is paid once, at exactly this amount. A second invoice is rejected as a duplicate, and one for another amount as a mismatch.
  Invoices for other amounts than these are rejected (mismatch), as are those for an order that we've settled already (duplicate). Pay the others.
subject: |
  {firm} invoices
  Invoices from {firm} to check
  {firm} wants paying
request: |
  Please check the pending {firm} invoices against our purchase orders, and approve or reject each.
  {firm} has sent in some invoices. [Could|Can] you match them to the purchase orders on file, and decide them?
  Before we pay {firm}, somebody has to compare their open invoices with the list of purchase orders. Would you, and then decide each one?
  {firm}'s billing has been sloppy lately. Go through their pending invoices with the purchase orders beside you, and pass only the sound ones. Reject the rest.
  I'd like the {firm} account cleared. Their purchase orders are among the documents; please approve or reject what's pending.
  We have undecided invoices from {firm}. See whether the purchase orders bear them out, and settle them one way or the other.
