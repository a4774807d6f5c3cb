services: [printing, catering, cleaning, delivery, photography, storage, repairs]
request: |
  Please approve the two pending {project} bills, each with its cost code. Nobody ever wrote the codes down, but the earlier bills show how it's done.
  The open {project} bills are fine to approve. They need cost codes, chosen the same way as on that project's past bills.
  Could you approve what's pending on {project}? Give each bill the cost code that it would have got before.
  I've checked the new {project} bills, so go ahead and approve them. For the cost codes, follow what was done on the project so far.
  {project} has two bills to approve. My predecessor had a system for the cost codes: please keep to it.
  Would you pass the outstanding {project} bills, and code them consistently with those that we've paid?
  {other_project} has its own codes, so ignore those. Approve {project}'s pending bills, coded like its earlier ones.
  The {project} bills in the queue can be paid. Please approve them with cost codes in keeping with the project's history.
  {bystander} used to code the {project} bills from memory. Please approve the new ones, with the codes that the old ones point to.
  Two {project} bills lack only a cost code and your approval. The paid ones are your model.
  Please release the pending {project} bills. Each needs a cost code, by the same logic as before.
  The ledger rejects {project} bills without a code. Approve the waiting ones, coding them as that project always has.
  Can you sign off {project}'s open bills? Put on each the cost code that precedent gives.
  I have no objection to the {project} bills. When you approve them, enter cost codes that match past practice there.
  We've been paying {project} bills for weeks, always with a cost code. Please approve the latest in the same manner.
  Please approve and code what's waiting for {project}. There's no list of codes; the approved bills are all we have.
  The amounts on the new {project} bills are right. Approve them, please, each under the code that its forerunners suggest.
  I did {other_project} myself, and am leaving you {project}: approve its pending bills, with cost codes on the established pattern.
  For month end I need the {project} bills approved and coded. Do the coding as it has been done on that project.
  Would you work out the cost codes for the pending {project} bills from the earlier ones, and approve them with those?
  {project}'s suppliers want their money. Please approve the open bills, with the customary cost codes.
  Approve the undecided {project} bills, please. A cost code goes with each, and the project's past bills show which.
  {bystander} says that the {project} codes follow a pattern. Please apply it to the pending bills as you approve them.
  There are new bills on {project}, all in order. They should be approved under the same coding scheme as the old.
  Please clear the {project} queue by approving both bills. Keep the cost codes consistent with earlier approvals.
  Could you put the {project} bills through? They need approving with cost codes, allotted as in the past.
  I'm new to {project}, and don't know its cost codes. Please infer them from what has been paid, and approve the pending bills with them.
  The pending bills for {project} are agreed. What remains is to approve them, with the codes that they'd traditionally get.
  Please see the {project} bills through approval, giving each a cost code in the way that its predecessors were given theirs.
  Nothing on {project} should be approved without a cost code. Do approve the two open bills, and take the codes from how earlier ones were booked.
