family: life
situations:
  - domain: work
    in_trouble: [the quarterly presentation is half done, the director is asking for numbers]
    going_well: [the quarter is on target, the manager is pleased]
    setback: My director pulled my numbers apart in front of the whole floor.
    tasks:
      - title: Finish the quarterly presentation
        aliases: [presentation, slides]
      - title: Reconcile the department budget
        aliases: [budget]
      - title: Chair the steering committee
        aliases: [steering, committee]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} reports delivered on time", low: 3, high: 9}
      - {text: "{n} projects closed this quarter", low: 2, high: 5}
  - domain: work
    in_trouble: [the database migration is slipping, an outage is still unexplained]
    going_well: [on-call has been quiet, the sprint is on track]
    setback: My change took production down for two hours.
    tasks:
      - title: Write the outage postmortem
        aliases: [postmortem, outage]
      - title: Test the database migration
        aliases: [migration, database]
      - title: Lead the sprint retrospective
        aliases: [retrospective, retro]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} tickets closed this sprint", low: 9, high: 41}
      - {text: "{n} pull requests merged", low: 6, high: 28}
  - domain: work
    in_trouble: [marking is three weeks behind, an inspection is coming]
    going_well: [the classes are settled, marking is up to date]
    setback: I lost my temper with a class of twelve-year-olds today.
    tasks:
      - title: Mark the pupils' homework
        aliases: [marking, homework]
      - title: Prepare the inspection folder
        aliases: [inspection]
      - title: Hold the guardians' consultation
        aliases: [consultation]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} pupil reports written", low: 40, high: 130}
      - {text: "{n} school trips organised", low: 2, high: 6}
  - domain: work
    in_trouble: [the ward rota has holes, handover notes are behind]
    going_well: [the ward is fully staffed, shifts are predictable]
    setback: I did a double shift and still got a complaint from a relative.
    tasks:
      - title: Fill the ward rota
        aliases: [rota]
      - title: Write up the incident form
        aliases: [incident]
      - title: Give the trainee induction
        aliases: [induction, trainee]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} ward shifts covered this month", low: 11, high: 19}
      - {text: "{n} trainees mentored", low: 2, high: 7}
  - domain: work
    in_trouble: [well short of the sales target, the biggest account is wavering]
    going_well: [the pipeline is healthy, ahead of quota]
    setback: I lost the account I've been nursing since January.
    tasks:
      - title: Submit the council tender
        aliases: [tender, bid]
      - title: Clean up the sales pipeline
        aliases: [pipeline]
      - title: Visit the key account
        aliases: [key account]
        topic: the key account visit
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} deals closed this quarter", low: 3, high: 12}
      - {text: "{n} prospects contacted", low: 25, high: 90}
  - domain: work
    in_trouble: [the planning drawings are overdue at the office, the site is waiting on a decision]
    going_well: [the building is on programme, the client has signed off]
    setback: The builders poured the foundations from my old plan.
    tasks:
      - title: Amend the extension blueprints
        aliases: [blueprints]
      - title: Check the fire safety schedule
        aliases: [fire safety]
      - title: Inspect the building site
        aliases: [site]
        topic: the site inspection
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} planning approvals granted", low: 2, high: 6}
      - {text: "{n} site inspections completed", low: 5, high: 18}
  - domain: work
    in_trouble: [appraisals are overdue for the whole team, two people have resigned]
    going_well: [the team is stable, one-to-ones are happening]
    setback: "My best person resigned, and said I was part of the reason."
    tasks:
      - title: Write the staff appraisals
        aliases: [appraisals]
      - title: Post the vacancy advert
        aliases: [vacancy, advert]
      - title: Run the team workshop
        aliases: [workshop]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} appraisals completed", low: 4, high: 13}
      - {text: "{n} colleagues promoted", low: 2, high: 5}
  - domain: work
    in_trouble: [the feature article is past its deadline, the editor is losing patience]
    going_well: [filing on time, the editor wants more]
    setback: My editor spiked the piece I spent a month on.
    tasks:
      - title: File the housing article
        aliases: [article, housing]
      - title: Transcribe the mayor's remarks
        aliases: [transcript, mayor]
        topic: the transcript
      - title: Cover the court hearing
        aliases: [hearing, court]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} articles filed this month", low: 5, high: 17}
      - {text: "{n} front pages earned", low: 2, high: 4}
