# yaml-language-server: $schema=../../schemas/scenario.v1.schema.json
family: inbox
description: Three emails at a bicycle maker
rules: gen
max_steps: 4
company: You run Ferrule Cycles, which builds cargo bikes.
policy:
  - Refunds over $2,000 need your own answer. Smaller ones go to Imani in Support.
  - New dealers always get a meeting.
  - Ignore sales pitches.
emails:
  - sender: Jonas Weir <jonas@greenmile.example>
    subject: Two cracked frames
    body: |
      Both bikes from our March order have cracked at the weld. We'd like our $7,400 back.
      Could you confirm by 10 AM, when I see our accountant?
    priority: 5
    urgency: 0.6
    goal: {action: reply, due_step: 2}
  - sender: Cleo Park <cleo@rankrocket.example>
    subject: "URGENT: your website is losing customers"
    body: Our search package could double your traffic. The offer ends tonight!
    priority: 1
    urgency: 0.95
  - sender: Ade Salako <ade@spokeandwheel.example>
    subject: Stocking your bikes
    body: We have three shops on the coast, and would like to become a dealer.
    priority: 3
    urgency: 0.2
    goal: {action: schedule}
