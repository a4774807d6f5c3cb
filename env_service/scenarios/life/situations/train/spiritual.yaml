family: life
situations:
  - domain: spiritual
    in_trouble: [the daily prayers have lapsed, hasn't been to the mosque in weeks]
    going_well: [praying on time most days, reading a page of Quran daily]
    setback: I realised tonight that I can't remember when I last prayed.
    tasks:
      - title: Restart the daily prayers
        aliases: [prayer, pray, salah]
      - title: Read the Quran portion
        aliases: [Quran]
      - title: Go to the mosque for Jumuah
        aliases: [mosque, Jumuah]
        topic: Jumuah
        days: [friday]
        blocks: [afternoon]
    wins:
      - {text: "{n} dawn prayers kept this month", low: 9, high: 27}
      - {text: "{n} surahs memorised", low: 2, high: 8}
  - domain: spiritual
    in_trouble: [hasn't been to church since Easter, prayer feels like talking to a wall]
    going_well: [at church most weeks, the psalms are a comfort]
    setback: I sat outside the church and couldn't make myself go in.
    tasks:
      - title: Read the appointed psalm
        aliases: [psalm, Bible]
      - title: Write to the parish priest
        aliases: [priest, parish]
        topic: the letter to the priest
      - title: Go to the church service
        aliases: [church]
        days: [sunday]
        blocks: [morning, evening]
    wins:
      - {text: "{n} psalms read this month", low: 8, high: 30}
      - {text: "{n} church services attended", low: 3, high: 8}
  - domain: spiritual
    in_trouble: [the meditation streak is broken, the cushion is gathering dust]
    going_well: [sitting most mornings, the practice feels settled]
    setback: I tried to meditate and lasted forty seconds.
    tasks:
      - title: Do the silent meditation
        aliases: [meditation, meditate]
      - title: Listen to the dharma talk
        aliases: [dharma]
      - title: Join the sangha gathering
        aliases: [sangha]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [evening]
    wins:
      - {text: "{n} meditation sittings this month", low: 10, high: 28}
      - {text: "{n} retreats completed", low: 2, high: 4}
  - domain: spiritual
    in_trouble: [Torah study has stopped, hasn't lit the candles in weeks]
    going_well: [keeping up with the weekly portion, feels at home at synagogue]
    setback: "I missed my grandfather's yahrzeit, and only noticed days later."
    tasks:
      - title: Read the Torah portion
        aliases: [Torah, parsha]
      - title: Write to the rabbi
        aliases: [rabbi]
        topic: the letter to the rabbi
      - title: Light the Shabbat candles
        aliases: [Shabbat, candles]
        days: [friday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} Torah portions read", low: 4, high: 14}
      - {text: "{n} Shabbat dinners hosted", low: 3, high: 9}
  - domain: spiritual
    in_trouble: [the home shrine is untended, puja has been skipped for weeks]
    going_well: [puja is part of each day, reading the Gita slowly]
    setback: The flowers on the shrine have been dead for a week and I only just saw.
    tasks:
      - title: Offer the home puja
        aliases: [puja, shrine]
      - title: Read the Gita verses
        aliases: [Gita]
      - title: Visit the temple
        aliases: [temple, mandir]
        topic: the temple visit
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [morning, evening]
    wins:
      - {text: "{n} pujas offered this month", low: 9, high: 26}
      - {text: "{n} Gita verses learned", low: 15, high: 70}
  - domain: spiritual
    in_trouble: ["not religious, and has had no quiet time in weeks", the journal has been shut for a month]
    going_well: ["not religious, but journals most nights", makes time to reflect]
    setback: I opened my journal and had nothing at all to put in it.
    tasks:
      - title: Write the gratitude journal
        aliases: [journal, gratitude]
      - title: Read the Stoic letters
        aliases: [Stoic, Seneca]
      - title: Watch the sunrise
        aliases: [sunrise]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [early_morning]
    wins:
      - {text: "{n} journal entries written", low: 8, high: 25}
      - {text: "{n} philosophy books finished", low: 2, high: 5}
  - domain: spiritual
    in_trouble: [hasn't been to the gurdwara in months, the daily recitation has lapsed]
    going_well: [does seva every other week, recites most mornings]
    setback: "Someone from the gurdwara asked where I'd been, and I lied."
    tasks:
      - title: Recite the Japji Sahib
        aliases: [Japji, recitation]
      - title: Listen to the kirtan
        aliases: [kirtan]
      - title: Serve at the gurdwara langar
        aliases: [gurdwara, langar, seva]
        topic: the langar shift
        days: [saturday, sunday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} langar shifts served", low: 3, high: 10}
      - {text: "{n} recitations kept this month", low: 7, high: 24}
  - domain: spiritual
    in_trouble: ["no faith, and has lost the sense of what matters", has dropped the volunteering that gave meaning]
    going_well: ["no faith, and finds meaning in volunteering", feels useful at the food bank]
    setback: I cancelled on the food bank for the third time running.
    tasks:
      - title: Write the values reflection
        aliases: [values, reflection]
      - title: Tend the community garden
        aliases: [garden]
        blocks: [early_morning, morning, afternoon, evening]
      - title: Cover the food bank shift
        aliases: [food bank, volunteering]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} volunteer shifts covered", low: 3, high: 12}
      - {text: "{n} food parcels packed", low: 20, high: 140}
