services: [printing, catering, cleaning, delivery, photography, storage, repairs]
subject: |
  Coding the {project} bills
  {project} bills need cost codes
  Two bills on {project}
request: |
  Please approve the two pending {project} bills, each with its cost code. Nobody ever wrote the codes down, but the earlier bills show how it's done.
  The open {project} bills are fine to approve. They need cost codes, chosen the same way as on that project's past bills.
  Could you approve what's pending on {project}? Give each bill the cost code that it would have got before; the pattern is plain from the old ones.
  I've checked the new {project} bills, so go ahead and approve them. For the cost codes, follow what was done on the project so far.
  {project} has two bills to approve. My predecessor had a system for the cost codes: please keep to it.
  Would you pass the outstanding {project} bills, and code them consistently with those that we've paid?
