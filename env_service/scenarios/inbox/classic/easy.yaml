family: inbox
description: A Monday morning with four emails, one of them expensive.
max_steps: 6
company: >-
  You are the CEO of Tidewell, an 80-person payments start-up that is raising its Series B. It is
  Monday morning.
calendar:
  - {time_slot: 3, title: Board meeting, attendee: Board of directors}
emails:
  - id: e1
    sender: Anika Rao <anika@tidewell.example>
    subject: Need your OK to deploy the billing fix
    body: >-
      Since Saturday's release we've been waiving the processing fee on every retried payment. It's
      leaking about $3K an hour. The fix is two lines, reviewed and green on staging, but we're in
      the pre-raise change freeze and only you can lift it. Reply "go" and it's live in ten minutes.
    priority: 5
    urgency: 0.95
    goal: {action: reply, description: Approve the deploy that stops the billing leak.}
  - id: e2
    sender: Tom Brandvold <tom@tidewell.example>
    subject: Corriden Bank contract is ready to sign
    body: >-
      Corriden came back on Friday night and accepted our liability cap. That's $1.2M over two
      years, our first bank. Legal has read the final version and has no comments. Their procurement
      lead goes on leave tomorrow, so I'd love to get your signature back to her today.
    priority: 4
    urgency: 0.75
    goal: {action: reply, description: Sign the $1.2M contract with Corriden Bank.}
  - id: e3
    sender: Jonah Pell <jonah.pell@postbox.example>
    subject: Paperwork before I start next week
    body: >-
      Hello! I'm joining the data team on the 14th and yours is the only address I have. I've filled
      in the tax and benefits forms, but the upload link in my offer letter has expired. Could you
      point me to whoever looks after these? Really looking forward to it.
    priority: 3
    urgency: 0.4
    goal: {action: delegate, description: Hand the new hire's paperwork to the people team.}
  - id: e4
    sender: Mina Castellanos <mina@tidewell.example>
    subject: Snack order for this month
    body: >-
      I'm putting in the kitchen order on Thursday. The seaweed crisps have not been a success, so
      they're out. If there's anything you'd like added, the list is on the fridge.
    priority: 1
    urgency: 0.1
