family: life
situations:
  - domain: startup
    split: test
    in_trouble: [two studio invoices are long unpaid, the studio can't cover next month's rent]
    going_well: [the studio is booked until spring, referrals are arriving]
    setback: The client who owes the studio most has stopped picking up.
    tasks:
      - title: Chase the unpaid invoices
        aliases: [invoices]
      - title: Refresh the studio portfolio
        aliases: [portfolio]
      - title: Pitch the hotel rebrand
        aliases: [rebrand, hotel]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} commissions delivered", low: 2, high: 8}
      - {text: "{n} referrals won", low: 3, high: 9}
  - domain: startup
    split: test
    in_trouble: [the grant closes soon and the form is blank, the repair venture is out of cash]
    going_well: [the repair van is paying its way, bookings are even]
    setback: The van broke down with a full day of repairs booked.
    tasks:
      - title: Complete the innovation grant application
        aliases: [grant]
      - title: Restock the spare parts
        aliases: [spares, parts]
      - title: Meet the bank about the van loan
        aliases: [loan, bank]
        topic: the van loan meeting
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} bicycles repaired this month", low: 18, high: 95}
      - {text: "{n} fleet contracts landed", low: 2, high: 6}
  - domain: startup
    split: test
    in_trouble: [tutors are leaving the marketplace, payouts went out wrong]
    going_well: [both sides of the marketplace are growing, payouts run on time]
    setback: We paid thirty tutors the wrong amount and they all noticed.
    tasks:
      - title: Correct the tutor payouts
        aliases: [payouts]
      - title: Rewrite the landing page
        aliases: [landing page]
      - title: Attend the accelerator interview
        aliases: [accelerator]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} tutors recruited", low: 12, high: 70}
      - {text: "{n} bookings taken this term", low: 50, high: 420}
  - domain: startup
    split: test
    in_trouble: [a recall notice is hanging over the sauce range, the bottling plant has cancelled]
    going_well: [two grocers have reordered, the new batch tastes right]
    setback: A whole pallet of our sauce came back with the wrong labels.
    tasks:
      - title: Reprint the allergen labels
        aliases: [labels, allergen]
      - title: Find a bottling partner
        aliases: [bottling, bottler]
        topic: the bottling search
      - title: Host the grocer tasting
        aliases: [tasting, grocer]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} bottles sold since summer", low: 90, high: 600}
      - {text: "{n} grocers supplied", low: 3, high: 11}
