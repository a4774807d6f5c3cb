family: life
situations:
  - domain: emotional
    split: test
    in_trouble: [not on speaking terms with their brother, a family quarrel is festering]
    going_well: [close to their brother again, family dinners are easy]
    setback: My brother got engaged and I learned it from a stranger's post.
    tasks:
      - title: "Message your brother {name}"
        aliases: [brother, "{name}"]
        topic: "the message to {name}"
      - title: Choose the wedding present
        aliases: [wedding]
      - title: Go to the reunion lunch
        aliases: [reunion]
        days: [saturday, sunday]
        blocks: [afternoon]
    wins:
      - {text: "{n} honest talks with family", low: 2, high: 7}
      - {text: "{n} cousins reconnected with", low: 3, high: 9}
  - domain: emotional
    split: test
    in_trouble: [raw after the break-up, still living among an ex's boxes]
    going_well: [finding their feet after the break-up, enjoying their own company]
    setback: "I saw my ex across the street, laughing, and hid in a doorway."
    tasks:
      - title: Pack up your ex's boxes
        aliases: [boxes, ex]
        topic: packing the boxes
      - title: Write the unsent letter
        aliases: [unsent letter]
      - title: See the counsellor
        aliases: [counsellor, counselling]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon, evening]
    wins:
      - {text: "{n} counselling hours kept", low: 3, high: 11}
      - {text: "{n} evenings out with friends", low: 2, high: 8}
  - domain: emotional
    split: test
    in_trouble: ["homesick, and far from their grandmother", hasn't called home since the move]
    going_well: [talks to home every week, feels settled abroad]
    setback: My grandmother turned ninety and I watched it on a frozen screen.
    tasks:
      - title: Video-call your grandmother
        aliases: [grandmother, grandma]
        topic: the call with Grandma
        blocks: [morning, afternoon, evening]
      - title: Post the parcel home
        aliases: [parcel]
        topic: the parcel
      - title: Go to the expat picnic
        aliases: [picnic]
        days: [saturday, sunday]
        blocks: [afternoon]
    wins:
      - {text: "{n} calls home this season", low: 4, high: 14}
      - {text: "{n} family recipes cooked", low: 2, high: 6}
