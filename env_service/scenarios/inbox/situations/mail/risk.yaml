# Mail about things that have gone wrong.
family: inbox
situations:
  - name: breach of contract
    topic: Legal disputes
    sender: outsider
    wordings:
      - subject: Letter before action
        body: >-
          {party} considers {company} to be in breach of the agreement signed in {month}. We put our
          loss at {amount}, and would prefer to end this dispute without going to court.
      - subject: Notice of dispute
        body: >-
          Under clause 14, {party} gives notice of a legal dispute over work that was paid for and
          never finished. The sum claimed is {amount}.
      - subject: Without prejudice
        body: >-
          This dispute has cost us both enough in legal fees. {party} will drop its claim for a
          single payment of {amount}.
  - name: a former employee
    topic: Legal disputes
    wordings:
      - subject: Tribunal claim from {person}
        body: >-
          They say that their dismissal in {month} was unfair. Our paperwork is thinner than I'd
          like. Their lawyer would settle the dispute for {amount}.
      - subject: Dispute over commission
        body: >-
          {person}, who used to sell {product}, has started legal action for {amount} on deals that
          closed after they went. The contract can be read both ways.
      - subject: Settling with {person}
        body: >-
          The mediator thinks that {amount} would end the dispute. We'd probably win at a hearing,
          but the legal costs could be as much again.
  - name: a name or a picture
    topic: Legal disputes
    companies: [software, agency, retail, manufacturing]
    wordings:
      - subject: Trademark dispute with {party}
        body: >-
          They say that the branding on {product} is too close to theirs, and want {amount} or a
          change of name. Outside counsel calls it a coin toss.
      - subject: A photo we had no licence for
        body: >-
          It sat on our website for two years, and it belongs to {party}. Their legal team wants
          {amount} to close the dispute.
      - subject: Patent letter
        body: >-
          {party} claim that {product} infringes something they filed years ago. They're known for
          starting legal disputes, and their price for going away is {amount}.
  - name: a neighbour
    topic: Legal disputes
    split: test
    wordings:
      - subject: The wall we share with {party}
        body: >-
          They say that our building work at {site} cracked it, and our builder says it was cracked
          already. The legal dispute is now over {amount}.
      - subject: Water damage next door
        body: >-
          A pipe of ours burst in {month} and ruined {party}'s stock room. The insurers dispute the
          cover, so their legal claim for {amount} has come to us.
      - subject: Right of way at {site}
        body: >-
          {party} have chained the lane that we've always used, and want {amount} to reopen it. Our
          solicitor says that such disputes can drag on for years.
  - name: phishing
    topic: Security
    wordings:
      - subject: Phishing email got through
        body: >-
          It looked like a payroll notice, and people clicked. Security logs show that the attacker
          could see {amount} before we locked things down.
      - subject: Security incident last night
        body: >-
          Someone signed in as {person} from another continent and opened the customer list. So far
          we count {amount} viewed. The password has been changed.
      - subject: Fake login page
        body: >-
          A very good copy of our sign-in page has been collecting passwords since the weekend. Our
          security team has reset {amount} and is getting the site taken down.
  - name: a lost device
    topic: Security
    wordings:
      - subject: Laptop stolen from a car
        body: >-
          It was {person}'s, and it turns out that the disk wasn't encrypted. It held details of
          {amount}, so I'm logging it as a security incident.
      - subject: Spreadsheet sent to the wrong address
        body: >-
          An export covering {amount} went to someone at {party} by mistake. They say they've
          deleted it, but it's still a security breach.
      - subject: Missing backup drive
        body: >-
          It should be in the safe at {site}, and it isn't. It may only be mislaid. If not, the
          security of {amount} is in question.
  - name: a researcher's report
    topic: Security
    companies: [software, retail, hotels, clinics]
    sender: outsider
    wordings:
      - subject: Security flaw on your website
        body: >-
          I do security research at {party}. By changing one number in a link I could open other
          people's records, and I stopped after confirming {amount}.
      - subject: Responsible disclosure
        body: >-
          A storage folder belonging to {company} is open to anyone, with data on {amount}.
          {party}'s security team will publish once it's fixed.
      - subject: Your customers' passwords are for sale
        body: >-
          {party} monitors criminal forums, and yesterday we saw a list of {amount} that appear to
          be yours. I'm passing it on as a security courtesy.
  - name: access never removed
    topic: Security
    split: test
    wordings:
      - subject: An ex-contractor could still log in
        body: >-
          Their project ended in {month}, but the security review shows visits as late as last week,
          touching {amount}.
      - subject: Shared password on a whiteboard
        body: >-
          It's clearly legible in a photo that we posted ourselves. It opens a system holding
          {amount}. Security have changed it and are reading the logs.
      - subject: Breach at {party}
        body: >-
          They handle our mailings, and have just admitted to a security failure on their side. Our
          share of it is {amount}.
  - name: a bad update
    topic: Outages
    wordings:
      - subject: Outage this morning
        body: >-
          An update went wrong and customers couldn't reach us for {amount}. We've rolled it back.
          What's open is what we tell them, and whether we try again this week.
      - subject: We were down for {amount}
        body: >-
          A certificate expired and the reminder went to someone who no longer works here. The
          outage is over, but customers are asking for an explanation.
      - subject: Report on last night's outage
        body: >-
          The database ran out of disk and took ordering with it for {amount}. I've drafted a notice
          to customers and a list of fixes, and both need a decision.
  - name: payments down
    topic: Outages
    companies: [retail, hotels, clinics]
    wordings:
      - subject: Card machines were out at {site}
        body: >-
          The outage lasted {amount}, right at our busiest time. We took names and numbers on paper.
          We need to decide whether to chase those payments.
      - subject: Booking system outage
        body: >-
          Nobody could book or check in for {amount} yesterday. {party}, who host it, blame a power
          failure. It's the second since {month}.
      - subject: Tills down again
        body: >-
          We had an outage of {amount} and people walked out. The team at {site} want to know what
          they're allowed to do next time.
  - name: the line stopped
    topic: Outages
    companies: [manufacturing, logistics]
    wordings:
      - subject: Power outage at {site}
        body: >-
          A digger cut the cable and we stood still for {amount}. We're running again but behind,
          and catching up means either overtime or late orders.
      - subject: Scanners were offline
        body: >-
          A network outage stopped all picking for {amount} overnight. The {party} order missed its
          slot as a result.
      - subject: Control system outage
        body: >-
          It froze for {amount} and came back by itself, which worries me more than if we'd fixed
          it. I'd like to stop for a day and find out why.
  - name: the phones
    topic: Outages
    split: test
    wordings:
      - subject: Nobody could ring us
        body: >-
          A change at the phone company sent every call to a dead line, and the outage ran {amount}
          before anyone noticed. We have a list of missed numbers.
      - subject: Email outage
        body: >-
          Our domain lapsed over an expired card, and messages bounced for {amount}. It's restored,
          though there's no telling what we missed.
      - subject: The failover didn't
        body: >-
          We tested the standby system and caused a real outage of {amount}. Better to learn it now,
          but {party} noticed and want an account of it.
  - name: a fall
    topic: Safety
    wordings:
      - subject: Accident at {site}
        body: >-
          {person} slipped on the back stairs and has broken a wrist. The loose tread was in the
          safety log in {month}, and nothing was done.
      - subject: "Safety report: a visitor fell"
        body: >-
          Someone from {party} tripped over a trailing cable at {site} and needed stitches. They're
          being nice about it. We have cables like that everywhere.
      - subject: A shelf came down
        body: >-
          It missed {person} by a step. It had been overloaded and was never fixed to the wall. Our
          safety rep wants the store room closed until the rest are checked.
  - name: fire precautions
    topic: Safety
    wordings:
      - subject: The fire drill went badly
        body: >-
          It took us fourteen minutes to clear {site}, and one exit was padlocked. As safety officer
          I can't sign it off.
      - subject: Alarm fault at {site}
        body: >-
          The panel shows a whole floor of smoke detectors as dead. {party} can't repair it until
          next week. Is it acceptable on safety grounds to stay open?
      - subject: Blocked fire doors
        body: >-
          I've moved the same boxes three times and they keep coming back, as there's nowhere else
          to put them. It's a real safety risk and needs more than another notice.
  - name: machines and vehicles
    topic: Safety
    companies: [manufacturing, logistics]
    wordings:
      - subject: Near miss in the loading bay
        body: >-
          A lorry pulled away while {person} was still on the tail lift. Nobody was hurt, by luck.
          The safety procedure exists, but people skip it when they're rushed.
      - subject: A guard was taped open
        body: >-
          I found the safety interlock bypassed on the night shift at {site}. I'm told that it's the
          only way to hit the targets.
      - subject: Drivers' hours
        body: >-
          The logs show people skipping their rest breaks since {month}. One nodded off at a red
          light. I'm raising it formally as a safety matter.
  - name: something in the building
    topic: Safety
    split: test
    wordings:
      - subject: Possible asbestos at {site}
        body: >-
          The electricians opened a ceiling and stopped work at once. A sample has gone to the lab.
          For safety I've taped off the corridor.
      - subject: Headaches in the back rooms
        body: >-
          Four people have gone home dizzy this week, all from near the boiler. Our safety adviser
          wants it shut off and tested.
      - subject: Working alone after dark
        body: >-
          {person} was followed to the car park on Tuesday, and the lights there have been out since
          {month}. The evening shift say they fear for their safety.
  - name: a visit is announced
    topic: Inspections
    sender: outsider
    wordings:
      - subject: Notice of inspection
        body: >-
          {party} will carry out its periodic inspection of {site} in {month}. Please confirm the
          date and name the person who will accompany us.
      - subject: Your certificate is due for renewal
        body: >-
          Before {party} can renew it, we need to make a full inspection. We'll want to see two
          years of records and interview some of your people.
      - subject: Inspection brought forward
        body: >-
          A change in our programme means that {party} would like to visit {site} next week. You may
          accept, or give reasons for keeping the original inspection date.
  - name: findings
    topic: Inspections
    wordings:
      - subject: Findings from the inspection
        body: >-
          {party} passed us, with three conditions, all about record keeping. They want a written
          plan for putting them right.
      - subject: We didn't pass
        body: >-
          The inspection by {party} found that our procedures are fine and that nobody follows them.
          We can appeal, or accept a second visit in {month}.
      - subject: Draft inspection report
        body: >-
          {party} have marked {site} down for something that I'm sure they misunderstood. We get one
          chance to comment before the report is final.
  - name: hygiene
    topic: Inspections
    companies: [clinics, hotels]
    wordings:
      - subject: Surprise hygiene inspection
        body: >-
          {party} turned up at {site} yesterday. It mostly went well, but the fridge logs had gaps
          and they may lower our rating.
      - subject: Water system inspection
        body: >-
          {party} took samples at {site}, and one came back borderline. They'd like to hear what we
          plan before they repeat the inspection.
      - subject: Cleanliness rating
        body: >-
          After their inspection {party} have given us four out of five, down from five. We can ask
          for another visit, but the result could go either way.
  - name: waste and emissions
    topic: Inspections
    split: test
    sender: outsider
    wordings:
      - subject: Environmental inspection
        body: >-
          {party} has picked {company} at random for an inspection of how you store and dispose of
          waste. We need a contact and your transfer notes.
      - subject: Follow-up to our inspection
        body: >-
          When {party} visited in {month}, the energy records for {site} weren't available. We can't
          close the inspection until someone accounts for them.
      - subject: Inspection on behalf of your insurer
        body: >-
          {party} has been asked to make an inspection of {site} before your cover is extended. It
          takes a day, and we'll need the roof and the plant room.
