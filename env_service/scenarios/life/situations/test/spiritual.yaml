family: life
situations:
  - domain: spiritual
    split: test
    in_trouble: [hasn't sat in Quaker meeting since winter, stillness has gone out of the week]
    going_well: [attends Quaker meeting regularly, finds the silence easy]
    setback: I sat through the whole silence making lists in my head.
    tasks:
      - title: Keep the hour of stillness
        aliases: [stillness, silence]
      - title: Read the Quaker advices
        aliases: [advices]
      - title: Attend the meeting for worship
        aliases: [worship]
        days: [sunday]
        blocks: [morning]
    wins:
      - {text: "{n} Quaker meetings attended", low: 3, high: 9}
      - {text: "{n} silent hours kept", low: 6, high: 19}
  - domain: spiritual
    split: test
    in_trouble: [the rosary has stayed in a drawer, has put off confession for a year]
    going_well: [says the rosary on the bus, feels close to the parish]
    setback: I found my mother's rosary and felt like a stranger to it.
    tasks:
      - title: Say the rosary
        aliases: [rosary]
      - title: Plan the pilgrimage
        aliases: [pilgrimage]
      - title: Go to the vigil Mass
        aliases: [Mass, vigil]
        days: [saturday]
        blocks: [evening]
    wins:
      - {text: "{n} rosaries said this month", low: 7, high: 23}
      - {text: "{n} novenas completed", low: 2, high: 6}
  - domain: spiritual
    split: test
    in_trouble: ["agnostic, and hasn't been under open sky in weeks", has lost any sense of wonder]
    going_well: ["agnostic, and content under the stars", gets out to the woods often]
    setback: I stood in my favourite wood and felt nothing whatever.
    tasks:
      - title: Take the forest contemplation
        aliases: [forest, woods, contemplation]
        blocks: [early_morning, morning, afternoon]
      - title: Copy out the nature poems
        aliases: [poems, poetry]
      - title: Go out for the stargazing
        aliases: [stargazing, stars]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [night]
    wins:
      - {text: "{n} forest mornings spent", low: 4, high: 16}
      - {text: "{n} poems learned by heart", low: 5, high: 20}
  - domain: spiritual
    split: test
    in_trouble: [the Baha'i devotions have lapsed, has drifted from the community]
    going_well: [keeps the daily devotions, hosts a small circle]
    setback: I made an excuse to miss the devotional at my own flat.
    tasks:
      - title: Say the obligatory devotions
        aliases: [devotions]
      - title: Read the Hidden Words
        aliases: [Hidden Words]
      - title: Host the neighbourhood circle
        aliases: [circle]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} devotions kept this month", low: 8, high: 27}
      - {text: "{n} circles hosted", low: 2, high: 7}
