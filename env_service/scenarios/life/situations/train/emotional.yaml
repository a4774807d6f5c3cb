family: life
situations:
  - domain: emotional
    in_trouble: [hasn't spoken to a friend in weeks, "has cancelled on {name} three times"]
    going_well: [sees friends most weeks, "{name} checks in often"]
    setback: "{name} stopped inviting me to things, and I can't blame anyone but myself."
    tasks:
      - title: "Ring your friend {name}"
        aliases: ["{name}"]
        topic: "the call with {name}"
        blocks: [morning, afternoon, evening]
      - title: Answer the group chat
        aliases: [group chat]
      - title: Go to the quiz night
        aliases: [quiz]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [evening]
    wins:
      - {text: "{n} catch-ups with friends this month", low: 3, high: 9}
      - {text: "{n} old friendships revived", low: 2, high: 5}
  - domain: emotional
    in_trouble: ["things are tense at home with {name}", the same argument keeps coming back]
    going_well: [things are warm at home, "{name} and they are talking properly"]
    setback: "{name} said it's like living with a lodger."
    tasks:
      - title: "Write the apology to {name}"
        aliases: [apology, "{name}"]
      - title: Plan the anniversary trip
        aliases: [anniversary]
      - title: Have the date night
        aliases: [date night]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [evening]
    wins:
      - {text: "{n} date nights kept", low: 2, high: 6}
      - {text: "{n} phone-free suppers this month", low: 8, high: 24}
  - domain: emotional
    in_trouble: ["worried about Mum, and avoiding it", caring for Mum alone]
    going_well: [Mum is settled and cheerful, the family is sharing the care]
    setback: Mum didn't know who I was on the phone for a moment.
    tasks:
      - title: Phone your mum
        aliases: [mum, mother]
        topic: the call with Mum
        blocks: [morning, afternoon, evening]
      - title: Fill in the respite form
        aliases: [respite]
      - title: Visit the care home
        aliases: [care home]
        topic: the care home visit
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} visits to Mum this season", low: 4, high: 13}
      - {text: "{n} family meals arranged", low: 2, high: 5}
  - domain: emotional
    in_trouble: [has missed two therapy sessions, bottling things up]
    going_well: [therapy is helping, moods are even]
    setback: I cried in the supermarket over a dropped jar.
    tasks:
      - title: Do the therapy worksheet
        aliases: [worksheet]
      - title: Update the mood log
        aliases: [mood]
      - title: See the therapist
        aliases: [therapist, therapy]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon, evening]
    wins:
      - {text: "{n} therapy sessions attended", low: 4, high: 15}
      - {text: "{n} mood check-ins logged", low: 9, high: 27}
  - domain: emotional
    in_trouble: [barely sees the children awake, missed the school play]
    going_well: [home for bedtime most nights, the children are thriving]
    setback: My daughter drew the family and left me out of it.
    tasks:
      - title: Build the model castle with your daughter
        aliases: [castle, daughter]
        topic: the model castle
        blocks: [morning, afternoon, evening]
      - title: Organise the birthday party
        aliases: [birthday, party]
      - title: Watch your son's football match
        aliases: [football, son]
        topic: the football match
        days: [saturday, sunday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} bedtime stories read this month", low: 7, high: 22}
      - {text: "{n} family outings taken", low: 2, high: 6}
  - domain: emotional
    in_trouble: [lonely in a new city, whole weekends pass without a conversation]
    going_well: [starting to know people here, the choir is good company]
    setback: I noticed that I hadn't said a word out loud since the weekend.
    tasks:
      - title: "Invite your neighbour {name} for tea"
        aliases: [neighbour, "{name}"]
        topic: "tea with {name}"
        blocks: [afternoon, evening]
      - title: Send the postcards home
        aliases: [postcards]
        topic: the postcards
      - title: Go to the choir rehearsal
        aliases: [choir]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [evening]
    wins:
      - {text: "{n} choir rehearsals attended", low: 3, high: 10}
      - {text: "{n} new friends made", low: 2, high: 7}
  - domain: emotional
    in_trouble: [grieving Dad and not talking about it, "hasn't returned {name}'s calls since the funeral"]
    going_well: [the grief is gentler lately, can talk about Dad now]
    setback: I found a voicemail from Dad that I'd never played.
    tasks:
      - title: Sort the family photo albums
        aliases: [albums]
      - title: "Call your cousin {name}"
        aliases: [cousin, "{name}"]
        topic: "the call with {name}"
        blocks: [morning, afternoon, evening]
      - title: Attend the bereavement group
        aliases: [bereavement]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [evening]
    wins:
      - {text: "{n} bereavement meetings attended", low: 3, high: 8}
      - {text: "{n} condolence letters answered", low: 4, high: 15}
