queues:
  - [Repairs, [Leaking tap, Broken blind, Jammed door]]
  - [Onboarding, [New starter's desk, Welcome tour, Badge photo]]
  - [Inspections, [Ladder check, Alarm check, Meter reading]]
  - [Deliveries, [Missing parcel, Damaged pallet, Wrong address]]
sites: [north site, riverside, old town, airport depot, head office, hillside]
subject: |
  Two {queue} tickets without an owner
  {queue} queue
  Who gets the new {queue} tickets?
request: |
  Two tickets in {queue} have no owner. Please assign each to the person who'd normally get it. The closed ones show how they're shared out.
  Could you hand out the unassigned {queue} tickets? There's no rota on paper, but the past tickets follow a pattern. Keep to it.
  The colleague who sorts the {queue} queue has left. Please give the new tickets the owners that they would have picked, to judge by the old ones.
  Please find owners for what's unassigned in {queue}, the same way as it has always been done there.
  There are a couple of new tickets in {queue}. Look at who dealt with the earlier ones, and assign these on the same principle.
  {queue} has tickets that nobody owns. The split of work there is a matter of custom, so please follow what the finished tickets show.
