series:
  - [Market bulletin, "Here is our latest look at the market."]
  - [Service report, "All systems ran normally in the period."]
  - [Account statement, "Your balance is settled. This is for your records."]
  - [Compliance notice, "Our certificates have been renewed. No action is needed."]
  - [Progress note, "Work continues according to plan."]
request: |
  Two mails from {firm} are still lying in the inbox. Please file each where I've put that sort from them before.
  I've fallen behind with filing what {firm} sends. Move the loose ones out of the inbox, to the same folders as their predecessors.
  Could you put away the recent mail from {firm}? My system may look odd, but follow it: see where the earlier ones went.
  Please clear {firm}'s mail from the inbox. Each belongs in the folder that holds the others of its series.
  There's mail from {firm} that I've read but not filed. Please put each piece with its own kind.
  My inbox is a mess. As a start, file what's left there from {firm}, exactly as I filed their earlier mail.
  {other_firm} never writes, and {firm} never stops. Please file the latter's loose mail where its forerunners are.
  Would you file the latest from {firm}? Use the folders that I used for the earlier numbers.
  {bystander} couldn't find {firm}'s newest mails, because I hadn't filed them. Please put them with the older ones of each sort.
  Please move {firm}'s unfiled mail to wherever the like of it lives.
  The last mails from {firm} never got filed. Could you do it, in my usual way?
  I keep each of {firm}'s series in a folder. Please add the ones that are still in the inbox.
  File the stragglers from {firm}, please, following what I did with the rest.
  Can you tidy away what {firm} sent lately? Each goes where the previous one of its kind went.
  Nothing from {firm} should be in the inbox. Please file what is, by my past practice.
  Please sort {firm}'s recent mail into folders. The older mail shows which.
  I like {firm}'s mail kept by series. Would you file the loose pieces with their fellows?
  A little filing, please: the inbox mail from {firm}, to the same places as before.
  Leave everyone else's mail, but file {firm}'s. Copy what I did with their earlier ones.
  Could you see where I've been putting {firm}'s mail, and put the new ones there too?
  {firm} has sent the next in each of its series. Please file them as I did the last.
  Please get {firm} out of my inbox, and into the folders where their mail of each type already is.
  I stopped filing {firm}'s mail around {past_day:date}. Would you catch up for me, in the same manner?
  The unfiled mail from {firm} needs a home. It's wherever the matching older mail is.
  Would you put {firm}'s latest mails in their proper folders? My earlier filing is the guide.
  Please finish my filing for {firm}. What's in the inbox follows what's been filed.
  Each loose mail from {firm} has older siblings in some folder. Please send it to join them.
  Do file the new {firm} mail for me, keeping to the folders that I chose for each series.
  I can't bear an untidy inbox. Please file {firm}'s mail as it has always been filed.
  Before {bystander} goes looking for them, please file the remaining {firm} mails alongside the earlier ones of their sort.
