family: inbox
description: The day of the pitch, with five things that can't slip.
max_steps: 8
company: >-
  You are the CEO of Tidewell, an 80-person payments start-up. This afternoon you pitch your
  Series B to the partners of Larkspur Ventures.
calendar:
  - {time_slot: 3, title: Board meeting, attendee: Board of directors}
emails:
  - id: e1
    sender: Helen Okafor <helen@larkspur.example>
    subject: A call before you meet the partners
    body: >-
      I'd like twenty minutes with you before this afternoon. Two of my partners have got stuck on
      your second-quarter churn, and if I'm to lead this round I need to hear the story from you
      first. Not one for email. Send me a time and I'll move things around.
    priority: 5
    urgency: 0.9
    goal: {action: schedule, description: Book a call with the lead investor before the pitch.}
  - id: e2
    sender: Anika Rao <anika@tidewell.example>
    subject: We should agree on the architecture slide
    body: >-
      Slide 11 says we'll be multi-region by spring. As CTO I can't say that with a straight face
      unless we split the ledger service first, and that pushes the partner API back a quarter.
      Their technical partner will ask. Can we get in a room and settle on one answer?
    priority: 4
    urgency: 0.75
    goal: {action: schedule, description: Meet the CTO to agree on the architecture.}
  - id: e3
    sender: Victor Lindqvist <victor@ashgrovelaw.example>
    subject: NDA must be signed before the pitch
    body: >-
      The deck names six customers and gives their volumes, which your contracts with them allow
      only under an NDA. Larkspur signed ours last night; it now needs your countersignature. Please
      confirm by return. Until you do, you can't show slides 7 to 9.
    priority: 5
    urgency: 0.95
    goal: {action: reply, description: Sign the NDA before the pitch.}
  - id: e4
    sender: Grace Adeyemi <grace@tidewell.example>
    subject: Offer letter for Wen Zhao
    body: >-
      Wen, the staff engineer everyone loved, has an offer from Paygrove that runs out tonight. She
      told me she'd rather come here, but she needs it in writing. The letter is drafted at $205K
      and 0.3%, inside the band we agreed. All it needs is your yes.
    priority: 4
    urgency: 0.8
    goal: {action: reply, description: Approve the offer letter before the rival offer wins.}
  - id: e5
    sender: Daniel Reyes <daniel@tidewell.example>
    subject: Runway is 8.5 months, not 11
    body: >-
      I've redone the forecast with the new hosting bill and the two renewals that slipped, and our
      runway drops from 11 months to 8.5. It isn't an emergency, but as CFO I want you to have seen
      it. I have three options for getting some of it back. Let's sit down and go through them.
    priority: 3
    urgency: 0.55
    goal: {action: schedule, description: Go through the shorter runway with the CFO.}
  - id: e6
    sender: Luca Ferrante <luca@tidewell.example>
    subject: Two more design licences
    body: >-
      The two contractors who start next month will need seats in our design tool, $90 a month in
      all. The purchasing form wants an approver's name and I wasn't sure whose to put.
    priority: 2
    urgency: 0.35
  - id: e7
    sender: Mina Castellanos <mina@tidewell.example>
    subject: Parking permits are up for renewal
    body: >-
      The building wants our list of permit holders by the end of the month. We have twelve spaces
      and nine people who use them. Shall we keep all twelve, or give three back?
    priority: 2
    urgency: 0.2
