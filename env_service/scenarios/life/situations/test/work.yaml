family: life
situations:
  - domain: work
    split: test
    in_trouble: [the warehouse count doesn't add up, deliveries are going out late]
    going_well: [the depot is hitting its times, stock is accurate]
    setback: A full lorry went to the wrong city on my signature.
    tasks:
      - title: Redo the warehouse stocktake
        aliases: [stocktake, warehouse]
      - title: File the customs declarations
        aliases: [customs]
      - title: Brief the forklift crew
        aliases: [forklift]
        topic: the forklift briefing
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [early_morning, morning]
    wins:
      - {text: "{n} lorries dispatched on time", low: 30, high: 160}
      - {text: "{n} drivers trained", low: 3, high: 8}
  - domain: work
    split: test
    in_trouble: [the caseload has doubled, case notes are weeks behind]
    going_well: [the caseload is manageable, notes are current]
    setback: A tenant I've fought for all year was evicted anyway.
    tasks:
      - title: Update the case notes
        aliases: [case notes, caseload]
      - title: Lodge the eviction appeal
        aliases: [appeal, eviction]
      - title: Attend the safeguarding panel
        aliases: [safeguarding, panel]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} tenants rehoused this year", low: 3, high: 14}
      - {text: "{n} appeals upheld", low: 2, high: 9}
  - domain: work
    split: test
    in_trouble: [the exhibition opens soon and isn't hung, the catalogue is late to the printer]
    going_well: [the gallery is ready for the season, visitor numbers are up]
    setback: A lender withdrew the centrepiece of my exhibition.
    tasks:
      - title: Proofread the exhibition catalogue
        aliases: [catalogue]
      - title: Arrange the artwork insurance
        aliases: [insurance]
      - title: Guide the trustees' tour
        aliases: [trustees, tour]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} artworks catalogued", low: 12, high: 55}
      - {text: "{n} exhibitions opened", low: 2, high: 5}
  - domain: work
    split: test
    in_trouble: [the translation is thirty pages behind, the agency has sent two reminders]
    going_well: [translations are going out early, the agency has raised the rate]
    setback: The agency sent my translation back and asked for someone else.
    tasks:
      - title: Deliver the patent translation
        aliases: [translation, patent]
      - title: Compile the legal glossary
        aliases: [glossary]
      - title: Interpret at the tribunal
        aliases: [tribunal]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} translations delivered", low: 4, high: 16}
      - {text: "{n} hearings interpreted", low: 2, high: 7}
