# Mail about the people who work there.
family: inbox
situations:
  - name: a rival offer
    topic: Job candidates
    wordings:
      - subject: Our top candidate has another offer
        body: >-
          {person} was the best we saw by a distance, and now {party} are after them too. I think
          {amount} a year would settle it.
      - subject: Offer for {person}
        body: >-
          The panel was unanimous, and the references are excellent. This candidate is holding
          another job offer, so I'd like to go in at {amount}.
      - subject: We could lose this candidate
        body: >-
          We took too long over the second interview, and {person} is wavering. The job is theirs at
          {amount} if we can get the letter out.
  - name: no vacancy
    topic: Job candidates
    wordings:
      - subject: Someone we should hire anyway
        body: >-
          There's no open job, but {person} has just come free from {party}, and candidates like
          this are rare. It would take {amount} a year.
      - subject: A candidate outside the plan
        body: >-
          {person} applied for a junior job and turns out to be able to run the department. I'd like
          to create a role, at {amount}.
      - subject: Two good candidates, one job
        body: >-
          We can't split them, and there's work for both. Taking on the second, {person}, adds
          {amount} a year that isn't in the budget.
  - name: a site manager
    topic: Job candidates
    companies: [retail, clinics, logistics, manufacturing, hotels]
    wordings:
      - subject: A manager for {site} at last
        body: >-
          After five months of looking we have a candidate, {person}, who has turned round two
          places like it. They're asking {amount}.
      - subject: Filling the job at {site}
        body: >-
          Our acting manager is worn out. The recruiter's best candidate, {person}, can start in
          {month} on {amount}.
      - subject: Final interview went well
        body: >-
          {person} spent a day at {site} and the team took to them straight away. This candidate
          wants {amount}, a little more than we posted for the job.
  - name: a former employee
    topic: Job candidates
    split: test
    wordings:
      - subject: Guess who wants to come back
        body: >-
          {person}, who left us for {party}, has applied for their old job. They're the strongest
          candidate and would return for {amount}.
      - subject: Rehiring {person}
        body: >-
          The grass wasn't greener. As a candidate they need no settling in, though a few people are
          still sore about how they went. The package is {amount}.
      - subject: Contractor to employee
        body: >-
          {person} has freelanced for us since {month} and is now a candidate for the permanent job.
          At {amount} it's cheaper than the day rate.
  - name: worn out
    topic: Resignations
    wordings:
      - subject: My resignation
        body: >-
          I've thought about this since {month}, and I've decided to resign. I love the people here,
          but I haven't had a free weekend in a year.
      - subject: I think it's time
        body: >-
          This is a hard email to write. I've been doing two people's work since {person} went, and
          I can't see it changing. Please take this as my resignation.
      - subject: Stepping down
        body: >-
          I'm planning to resign at the end of the quarter. Nothing dramatic has happened. I'm just
          tired, and I've noticed that I've stopped caring about things I used to.
  - name: poached
    topic: Resignations
    wordings:
      - subject: "{person} has resigned"
        body: >-
          They're going to {party}, and I didn't see it coming. Nobody else really understands
          {product}. I think there's a small chance of turning it round.
      - subject: Resignation at {site}
        body: >-
          {person} handed in their notice last night after an approach from {party}. I'm worried
          that two others will follow.
      - subject: "{party} have poached one of ours"
        body: >-
          {person}'s resignation letter is on my desk. It's friendly, and it hints that the decision
          was closer than we might think.
  - name: moving away
    topic: Resignations
    wordings:
      - subject: Moving, and what it means
        body: >-
          My wife has been offered a post abroad from {month}, and we're going. I assume that means
          I must resign, unless the work could be done from there.
      - subject: Notice, with regret
        body: >-
          My father can no longer manage alone, so I'm moving back to be near him. This is my
          resignation, and I'll do all I can to hand over well.
      - subject: Going back to study
        body: >-
          I've been given a place on a master's degree starting in {month}. I'm resigning with a
          heavy heart, since {company} is where I learned my trade.
  - name: passed over
    topic: Resignations
    split: test
    wordings:
      - subject: After last week's announcement
        body: >-
          I wish {person} well in the role, but I'd been told for two years that it would be mine. I
          don't see a future here now, so I resign.
      - subject: Resignation over the reorganisation
        body: >-
          Under the new structure {person} would report to someone they trained. They've put their
          resignation in writing and cleared half their desk.
      - subject: I can't support this direction
        body: >-
          I argued against the changes to {product} and lost, fairly. It wouldn't be honest to lead
          work I don't believe in, so I'm offering my resignation.
  - name: a sabbatical
    topic: Leave
    wordings:
      - subject: Request for unpaid leave
        body: >-
          I've been here seven years, and I have the chance to crew a boat across the Atlantic. I'd
          need {amount} of leave from {month}. {person} is willing to cover.
      - subject: Sabbatical
        body: >-
          I'd like to take {amount} of leave to finish the book I've been not writing for a decade.
          I'd choose our quietest stretch.
      - subject: A long break for {person}
        body: >-
          {person} has asked for {amount} of leave in one block, to walk the length of the country.
          The team can manage if we plan for it.
  - name: caring for family
    topic: Leave
    wordings:
      - subject: Time off to look after my mother
        body: >-
          She's having her hip replaced in {month} and has nobody else. I'd like {amount} of leave,
          and I don't mind if some is unpaid.
      - subject: Compassionate leave for {person}
        body: >-
          Their son is in hospital, and will be for a while. They've used up their allowance and
          need another {amount} of leave.
      - subject: Extending my parental leave
        body: >-
          The nursery place we were promised has fallen through. Could I add {amount} to my leave
          while we find another?
  - name: in the busy season
    topic: Leave
    companies: [retail, hotels, logistics]
    wordings:
      - subject: Leave during the peak
        body: >-
          I know that we don't normally allow it, but my sister is getting married overseas in our
          busiest month. I'm asking for {amount}.
      - subject: An exception to the holiday freeze?
        body: >-
          {person} booked {amount} of leave before joining us, and it falls right in the rush at
          {site}. It was mentioned at interview.
      - subject: Carried-over leave
        body: >-
          {person} worked through the last two peaks and has {amount} of leave saved. They'd like to
          take it all during this one.
  - name: public service
    topic: Leave
    split: test
    wordings:
      - subject: Called up for the reserves
        body: >-
          My unit is being sent to help with the flood defences in {month}. I'll need {amount} of
          leave, and I can forward the papers.
      - subject: "{person} has made the national squad"
        body: >-
          It's for the rowing championships, and we're all very proud. With the camp beforehand, it
          means {amount} of leave.
      - subject: Standing for the council
        body: >-
          I've been selected as one of the names on the ballot, and I'd like to campaign properly.
          That would take {amount} of unpaid leave.
  - name: below the market
    topic: Salary increases
    wordings:
      - subject: "{person} is underpaid"
        body: >-
          The new benchmark puts them well below the going rate, and recruiters have noticed. A
          salary increase of {amount} would close the gap.
      - subject: About my salary
        body: >-
          I've learned that the person I'm showing the ropes earns more than I do. I'd like an
          increase of {amount}, which would make us level.
      - subject: Keeping the team at {site}
        body: >-
          {party} have opened nearby and pay more for the same work. I'm proposing a salary increase
          of {amount} before we start losing people.
  - name: a promotion
    topic: Salary increases
    wordings:
      - subject: Promotion for {person}
        body: >-
          They've been running the team in all but name since {month}. I'd like to make it official,
          with a salary increase of {amount}.
      - subject: Out-of-cycle salary increase
        body: >-
          {person} rescued {product} almost alone, and the next review is most of a year away. I'm
          asking for {amount} now.
      - subject: New duties, old salary
        body: >-
          When I took on {site} as well, we said we'd look at my pay once I'd proved myself. I think
          I have, and an increase of {amount} seems fair.
  - name: unsocial hours
    topic: Salary increases
    companies: [clinics, logistics, manufacturing, hotels]
    wordings:
      - subject: Pay for the night shift
        body: >-
          Nobody wants nights any more, and agency cover costs a fortune. A salary increase of
          {amount} for that shift would be cheaper.
      - subject: Salary claim from the union
        body: >-
          They've come back asking for an increase of {amount} for weekend workers. The tone is
          friendly so far.
      - subject: On-call pay
        body: >-
          The people who carry the phone at {site} get woken twice a week and nothing for it. I
          suggest a salary increase of {amount} for them.
  - name: a pay gap
    topic: Salary increases
    split: test
    wordings:
      - subject: What the equal pay audit found
        body: >-
          In one grade the women earn less than the men, with no reason that I can find. Salary
          increases of {amount} would put it right.
      - subject: A rise we forgot
        body: >-
          {person} was promised a salary increase of {amount} on passing probation in {month}. It
          never reached payroll, and they were too shy to ask.
      - subject: Cost of living at {site}
        body: >-
          Rents there have shot up, and some of our juniors commute two hours. A local salary
          increase of {amount} is what I'd recommend.
