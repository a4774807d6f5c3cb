family: life
situations:
  - domain: health
    split: test
    in_trouble: [the knee is stiff since the operation, recovery has plateaued]
    going_well: [the knee bends a little more each week, off the crutches]
    setback: My knee gave way on the stairs this morning.
    tasks:
      - title: Do the knee strengthening
        aliases: [knee]
      - title: Order the support brace
        aliases: [brace]
      - title: Attend the hydrotherapy appointment
        aliases: [hydrotherapy]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} strengthening sets completed", low: 12, high: 44}
      - {text: "{n} weeks without crutches", low: 3, high: 9}
  - domain: health
    split: test
    in_trouble: [asthma is flaring, the inhaler is nearly empty]
    going_well: [breathing is clear, peak flow is normal]
    setback: I had to sit down halfway up the hill to find my inhaler.
    tasks:
      - title: Replace the asthma inhaler
        aliases: [inhaler, asthma]
      - title: Wash the dusty bedding
        aliases: [bedding]
      - title: Get the flu jab
        aliases: [flu, jab]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} wheeze-free days counted", low: 8, high: 30}
      - {text: "{n} hill hikes managed", low: 3, high: 12}
  - domain: health
    split: test
    in_trouble: [hasn't climbed in a month, iron is low and energy with it]
    going_well: [climbing twice a week, energy is good]
    setback: I got dizzy on the easiest wall and had to be lowered off.
    tasks:
      - title: Do the bouldering circuit
        aliases: [bouldering, climbing]
        blocks: [morning, afternoon, evening]
      - title: Buy the iron supplements
        aliases: [iron, supplements]
      - title: Give the fasting blood sample
        aliases: [blood sample]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [early_morning, morning]
    wins:
      - {text: "{n} climbing routes finished", low: 6, high: 28}
      - {text: "{n} grades moved up", low: 2, high: 5}
  - domain: health
    split: test
    in_trouble: [drinking most nights again, has stopped going to boxing]
    going_well: [mostly alcohol-free, boxing is a weekly fixture]
    setback: I promised myself a dry week and lasted until the second night.
    tasks:
      - title: Do the boxing drills
        aliases: [boxing]
      - title: Clear out the drinks cupboard
        aliases: [drinks, alcohol]
      - title: Have the liver scan
        aliases: [liver, scan]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} alcohol-free evenings this month", low: 9, high: 26}
      - {text: "{n} sparring rounds boxed", low: 4, high: 14}
