series:
  - [Market bulletin, "Here is our latest look at the market."]
  - [Service report, "All systems ran normally in the period."]
  - [Account statement, "Your balance is settled. This is for your records."]
  - [Compliance notice, "Our certificates have been renewed. No action is needed."]
  - [Progress note, "Work continues according to plan."]
subject: |
  Filing the {firm} mail
  Loose mail from {firm}
  A bit of tidying
request: |
  Two mails from {firm} are still lying in the inbox. Please file each where I've put that sort from them before.
  I've fallen behind with filing what {firm} sends. Move the loose ones out of the inbox, to the same folders as their predecessors.
  Could you put away the recent mail from {firm}? My system may look odd, but follow it: see where the earlier ones went.
  Please clear {firm}'s mail from the inbox. Each belongs in the folder that holds the others of its series.
  There's mail from {firm} that I've read but not filed. Please put each piece with its own kind.
  My inbox is a mess. As a start, file what's left there from {firm}, exactly as I filed their earlier mail.
