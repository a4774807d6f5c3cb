queues:
  - [Repairs, [Leaking tap, Broken blind, Jammed door]]
  - [Onboarding, [New starter's desk, Welcome tour, Badge photo]]
  - [Inspections, [Ladder check, Alarm check, Meter reading]]
  - [Deliveries, [Missing parcel, Damaged pallet, Wrong address]]
sites: [north site, riverside, old town, airport depot, head office, hillside]
request: |
  Two tickets in {queue} have no owner. Please assign each to the person who'd normally get it. The closed ones show how they're shared out.
  Could you hand out the unassigned {queue} tickets? There's no rota on paper, but the past tickets follow a pattern. Keep to it.
  The colleague who sorts the {queue} queue has left. Please give the new tickets the owners that they would have picked, to judge by the old ones.
  Please find owners for what's unassigned in {queue}, the same way as it has always been done there.
  There are a couple of new tickets in {queue}. Look at who dealt with the earlier ones, and assign these on the same principle.
  {queue} has tickets that nobody owns. The split of work there is a matter of custom, so please follow what the finished tickets show.
  {bystander} offered to take the new {queue} tickets, but they should go to the usual people. The closed tickets tell who they are.
  Please assign the open {queue} tickets as such tickets have been assigned so far.
  Who normally gets tickets like the two new ones in {queue}? Please work it out from the old ones, and assign them.
  The {queue} queue has unowned tickets. Would you allot them by past practice?
  I'd like the new {queue} tickets to go to their customary owners. The history will show you.
  Please put names on the ownerless tickets in {queue}, in keeping with how the done ones were divided.
  Can you dispatch what's waiting in {queue}? Follow the pattern of the completed tickets.
  In {queue}, everyone has their patch. Please see from the closed tickets what it is, and assign the new ones.
  Nothing has been assigned in {queue} since {past_day:date}. Please catch up, sharing the tickets out as before.
  Would you give the fresh {queue} tickets to whoever has handled their like?
  The unassigned tickets in {queue} need owners. Precedent should decide.
  Please route the new {queue} tickets to the right people. There's no list, only the earlier tickets.
  Keep the {queue} team's division of labour, please, and assign the open tickets by it. The finished ones reveal it.
  Two jobs in {queue} are going begging. Assign each to the person whom the record points to.
  Could you look after the {queue} queue today? The tickets without an owner go where such tickets always went.
  Please allocate the waiting {queue} tickets. Do it as it was done for the closed ones.
  {bystander} asked me who owns the new {queue} tickets. Nobody yet: please assign them by the established habit.
  The old {queue} tickets were shared out by some logic. Please apply it to the unassigned ones.
  I don't want to upset the way that {queue} splits its work. Assign the new tickets as the old ones suggest.
  Please see that each open {queue} ticket has its natural owner, going by who closed the earlier ones.
  There's unclaimed work in {queue}. Would you assign it along the usual lines?
  Assign the two ownerless {queue} tickets, please, consistently with the past.
  For {queue}, new tickets follow the old. Please give the unassigned ones their owners on that basis.
  Could you study the finished {queue} tickets, and hand the new ones to the matching people?
