family: life
situations:
  - domain: exam
    split: test
    in_trouble: [the piano diploma pieces are not ready, sight-reading is shaky]
    going_well: [the diploma pieces are nearly there, scales are even]
    setback: I fell apart in the same eight bars in front of my teacher.
    tasks:
      - title: Memorise the diploma sonata
        aliases: [sonata, piano]
      - title: Complete the harmony workbook
        aliases: [harmony, workbook]
      - title: Play the mock recital
        aliases: [recital]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} diploma pieces memorised", low: 2, high: 5}
      - {text: "{n} piano lessons taken", low: 14, high: 40}
  - domain: exam
    split: test
    in_trouble: [the pilot theory exams are bunched together, meteorology keeps going wrong]
    going_well: [ground school is going to plan, navigation scores are high]
    setback: The instructor told me I'm not ready to sit meteorology.
    tasks:
      - title: Revise the meteorology charts
        aliases: [meteorology]
      - title: Plot the navigation questions
        aliases: [navigation]
      - title: Attend the air law briefing
        aliases: [air law]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} theory papers cleared", low: 2, high: 8}
      - {text: "{n} bank questions answered", low: 150, high: 700}
  - domain: exam
    split: test
    in_trouble: [the wiring regulations exam is close, the college logbook is behind]
    going_well: [the electrician's logbook is up to date, the regulations are sinking in]
    setback: The assessor failed my circuit over one loose terminal.
    tasks:
      - title: Learn the wiring regulations
        aliases: [wiring, regulations]
      - title: Fill in the college logbook
        aliases: [logbook]
      - title: Take the circuit assessment
        aliases: [circuit, assessment]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} college modules signed off", low: 3, high: 10}
      - {text: "{n} circuits assessed", low: 5, high: 17}
  - domain: exam
    split: test
    in_trouble: [organic chemistry is a term behind, the chemistry write-up is late]
    going_well: [chemistry marks are holding, mechanisms are finally clear]
    setback: I opened the chemistry paper and didn't recognise a single question.
    tasks:
      - title: Redraw the reaction mechanisms
        aliases: [mechanisms, chemistry]
      - title: Submit the titration write-up
        aliases: [titration]
      - title: Join the spectroscopy practical
        aliases: [spectroscopy]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} mechanisms mastered", low: 9, high: 36}
      - {text: "{n} distinctions earned", low: 2, high: 7}
