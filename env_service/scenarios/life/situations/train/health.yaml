family: life
situations:
  - domain: health
    in_trouble: [no lifting for two weeks, the gym habit has slipped]
    going_well: [lifting three times a week, strength is coming back]
    setback: "I drove to the gym, sat in the car park, and drove home."
    tasks:
      - title: Do the gym session
        aliases: [gym, workout, lifting]
      - title: Cook the batch lunches
        aliases: [lunches, meal prep]
      - title: See the dentist
        aliases: [dentist]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} gym sessions this month", low: 8, high: 22}
      - {text: "{n} personal records set", low: 2, high: 5}
  - domain: health
    in_trouble: [half marathon training has stopped, a sore shin is being ignored]
    going_well: [running easily, mileage is on plan]
    setback: I had to walk home from a run I used to find easy.
    tasks:
      - title: Do the long run
        aliases: [running, jog]
        blocks: [early_morning, morning, afternoon, evening]
      - title: Stretch the sore shin
        aliases: [shin, stretching]
        topic: the shin stretches
      - title: See the physio
        aliases: [physio]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} kilometres run this month", low: 30, high: 110}
      - {text: "{n} races finished", low: 2, high: 4}
  - domain: health
    in_trouble: [sleeping under five hours, awake at three most nights]
    going_well: [sleeping seven hours, bedtime has settled]
    setback: "I was awake until four again, watching the ceiling."
    tasks:
      - title: Fill in the sleep diary
        aliases: [sleep]
      - title: Take the daylight walk
        aliases: [walk]
        blocks: [early_morning, morning, afternoon]
      - title: Visit the insomnia clinic
        aliases: [insomnia, clinic]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} early nights this month", low: 5, high: 16}
      - {text: "{n} daylight walks taken", low: 6, high: 24}
  - domain: health
    in_trouble: [blood pressure is up, the tablets have almost run out]
    going_well: [blood pressure is in range, readings are steady]
    setback: The nurse took my blood pressure twice and then went quiet.
    tasks:
      - title: Collect the prescription
        aliases: [prescription, pharmacy, tablets]
        blocks: [morning, afternoon, evening]
      - title: Log the blood pressure readings
        aliases: [blood pressure]
      - title: Have the cholesterol check
        aliases: [cholesterol]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [early_morning, morning]
    wins:
      - {text: "{n} home-cooked dinners this month", low: 10, high: 28}
      - {text: "{n} kilos lost since spring", low: 3, high: 9}
  - domain: health
    in_trouble: [back pain has returned, the rehab routine has been skipped]
    going_well: [the back is behaving, moving freely again]
    setback: My back seized up while I was putting on a sock.
    tasks:
      - title: Do the back rehab
        aliases: [rehab]
      - title: Swim the easy lengths
        aliases: [swim, swimming, pool]
        topic: the swim
        blocks: [early_morning, morning, afternoon, evening]
      - title: See the osteopath
        aliases: [osteopath]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} rehab sessions done", low: 7, high: 25}
      - {text: "{n} swims this month", low: 4, high: 13}
  - domain: health
    in_trouble: [smoking again after a good spell, the cough is back]
    going_well: [off cigarettes and breathing better, cravings are rare now]
    setback: I bought a pack of cigarettes after all those weeks without.
    tasks:
      - title: Pick up the nicotine patches
        aliases: [patches, nicotine]
        blocks: [morning, afternoon, evening]
      - title: Ride the river cycle route
        aliases: [cycle, bike, cycling]
        topic: the cycle ride
        blocks: [early_morning, morning, afternoon, evening]
      - title: Have the lung check
        aliases: [lung]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} smoke-free days this year", low: 20, high: 75}
      - {text: "{n} bike rides this month", low: 4, high: 15}
  - domain: health
    in_trouble: [migraines are twice a week, living on coffee and toast]
    going_well: [no migraine this month, eating proper meals]
    setback: I lost the whole of yesterday to a migraine.
    tasks:
      - title: Update the migraine tracker
        aliases: [migraine]
      - title: Do the yoga flow
        aliases: [yoga]
      - title: See the optician
        aliases: [optician, eye test]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} yoga classes this season", low: 6, high: 21}
      - {text: "{n} proper breakfasts this month", low: 9, high: 26}
  - domain: health
    in_trouble: [glucose readings are drifting up, the diabetes review is overdue]
    going_well: [glucose is well managed, the diet changes are holding]
    setback: My glucose numbers are the worst they have been all year.
    tasks:
      - title: Chart the glucose readings
        aliases: [glucose, blood sugar]
      - title: Do the rowing intervals
        aliases: [rowing, intervals]
      - title: Attend the diabetes review
        aliases: [diabetes]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} days in glucose range", low: 11, high: 27}
      - {text: "{n} rowing sessions this month", low: 5, high: 18}
