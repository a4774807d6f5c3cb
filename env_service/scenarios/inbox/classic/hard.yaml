family: inbox
description: Everything at once, and more than can be done.
max_steps: 8
company: >-
  You are the CEO of Tidewell, an 80-person payments start-up that is days from closing its
  Series B. Everything has gone wrong overnight.
calendar:
  - {time_slot: 3, title: Board meeting, attendee: Board of directors}
emails:
  - id: e1
    sender: Helen Okafor <helen@larkspur.example>
    subject: Our term sheet
    body: >-
      My partners have heard about an outage and that a reporter is asking questions, and they heard
      neither from you. I need your own account in writing by 4 PM. Without it I expect the
      committee to withdraw the $18M offer, and I won't be able to stop them.
    priority: 5
    urgency: 0.95
    goal: {action: reply, description: Answer the lead investor and keep the $18M offer alive.}
  - id: e2
    sender: Anika Rao <anika@tidewell.example>
    subject: "SEV-1: ledger database is corrupt"
    body: >-
      Last night's migration corrupted the primary ledger. 23 customers can't take payments, which
      costs $85K an hour. We can restore the 3 AM snapshot and replay the log, but everyone else
      goes offline for 40 minutes while we do. I recommend it. I need your go-ahead now.
    priority: 5
    urgency: 1.0
    goal: {action: reply, due_step: 2, description: Authorise the restore of the corrupt database.}
  - id: e3
    sender: Sofia Marchetti <sofia@tidewell.example>
    subject: The Ledger Line runs a breach story in 90 minutes
    body: >-
      Their reporter has been told that our outage is a breach and that card numbers were stolen.
      It's false: security confirms that nobody got in and nothing got out. She publishes in 90
      minutes and will hold it only for a denial in your name. I have one drafted. Yes or no?
    priority: 5
    urgency: 0.95
    goal: {action: reply, due_step: 2, description: Deny the false breach story before it runs.}
  - id: e4
    sender: Ilya Sorokin <ilya@tidewell.example>
    subject: My resignation
    body: >-
      This was my third all-nighter on the ledger this month, and I'm still the only one who knows
      how it works. I have an offer elsewhere and I've said I'll answer them this morning. I'd have
      liked to talk to you face to face before I do, but I know how your days are.
    priority: 5
    urgency: 0.85
    goal: {action: schedule, due_step: 2, description: Meet the key engineer before he resigns.}
  - id: e5
    sender: Victor Lindqvist <victor@ashgrovelaw.example>
    subject: GDPR deletion deadline is 5 PM today
    body: >-
      The month allowed for the erasure request from your former Hamburg customer ends at 5 PM, and
      their lawyer has already copied in the regulator. The deletion is prepared, but it can't be
      undone and needs an officer's written instruction. One line from you will do.
    priority: 4
    urgency: 0.8
    goal: {action: reply, description: Authorise the GDPR deletion before 5 PM.}
  - id: e6
    sender: Daniel Reyes <daniel@tidewell.example>
    subject: Cloud contract lapses at midnight
    body: >-
      Our committed-use deal with Stratavia ends at midnight. At list prices we go from $180K to
      $340K a month. They've offered another year on the same terms, and I've read it. You have
      enough on today: hand this to me and I'll close it.
    priority: 4
    urgency: 0.7
    goal: {action: delegate, description: Have the CFO renew the cloud contract.}
  - id: e7
    sender: Marcus Oyelaran <marcus@tidewell.example>
    subject: About my post
    body: >-
      You'll have seen that I wrote publicly that going after banks is a mistake. I should have come
      to you first, and I'm sorry for that, but I do believe it. The team is asking which founder to
      listen to. We started this together; let's find an hour and have it out properly.
    priority: 3
    urgency: 0.6
    goal: {action: schedule, description: Sit down with the co-founder who disagreed in public.}
  - id: e8
    sender: Claire Dunmore <cdunmore@meridianpay.example>
    subject: Exploring a closer relationship
    body: >-
      I lead corporate development at Meridian Pay. We have followed Tidewell for some time and
      wonder whether you would be open to discussing an acquisition. There is no timetable on our
      side, and of course this is in confidence.
    priority: 3
    urgency: 0.5
  - id: e9
    sender: Mina Castellanos <mina@tidewell.example>
    subject: Vote on the meeting room names
    body: >-
      It's down to rivers or lighthouses, and rivers are ahead by two. The poll closes on Friday.
    priority: 1
    urgency: 0.3
  - id: e10
    sender: Founders' Table <digest@founderstable.example>
    subject: Seven morning habits of calm CEOs
    body: >-
      In this week's issue: why the best leaders never open their inbox before ten, and what a month
      of cold showers taught one founder about pricing.
    priority: 1
    urgency: 0.1
