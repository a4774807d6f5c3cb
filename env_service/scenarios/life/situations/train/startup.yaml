family: life
situations:
  - domain: startup
    in_trouble: [the seed round has stalled, four months of runway left]
    going_well: [two funds are interested, the round is half committed]
    setback: "Another fund passed on us today, in a two-line email."
    tasks:
      - title: Finish the investor deck
        aliases: [deck, pitch]
      - title: Rebuild the revenue forecast
        aliases: [forecast, projections]
      - title: Take the term sheet call
        aliases: [term sheet]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} investor meetings held this month", low: 3, high: 14}
      - {text: "{n} angels committed", low: 2, high: 5}
  - domain: startup
    in_trouble: [checkout is failing for some shoppers, refunds are piling up]
    going_well: [orders are ticking up, the shop is running itself for now]
    setback: The shop was down all night and I found out from a customer.
    tasks:
      - title: Fix the checkout bug
        aliases: [checkout]
      - title: Clear the refund queue
        aliases: [refunds]
      - title: Photograph the spring range
        aliases: [photos, photograph]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} orders shipped this month", low: 24, high: 180}
      - {text: "{n} five-star reviews earned", low: 4, high: 19}
  - domain: startup
    in_trouble: [the pilot customer has gone quiet, the pilot ends soon with nothing signed]
    going_well: [the pilot is going smoothly, a second clinic has asked for a trial]
    setback: Our only pilot customer says they may not renew.
    tasks:
      - title: Write the renewal proposal
        aliases: [renewal, proposal]
      - title: Record the onboarding video
        aliases: [onboarding]
      - title: Run the product demo
        aliases: [demo]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} pilot customers signed", low: 2, high: 6}
      - {text: "{n} demos given this quarter", low: 5, high: 16}
  - domain: startup
    in_trouble: [the app was rejected by the store, crashes are up since the last release]
    going_well: [the beta is stable, downloads are slow but steady]
    setback: The app store rejected our build for the third time.
    tasks:
      - title: Resubmit the app
        aliases: [app, resubmission]
      - title: Trace the login crash
        aliases: [login, crash report]
      - title: Draft the launch announcement
        aliases: [launch, announcement]
    wins:
      - {text: "{n} features shipped this month", low: 2, high: 7}
      - {text: "{n} beta users signed up", low: 40, high: 400}
  - domain: startup
    in_trouble: [the flour supplier has raised prices, the stall lost money last month]
    going_well: [the stall sold out twice, regulars keep coming back]
    setback: I threw away two trays of unsold bread tonight.
    tasks:
      - title: Reprice the bakery menu
        aliases: [menu, prices]
      - title: Renew the trading permit
        aliases: [permit]
      - title: Visit the flour supplier
        aliases: [supplier, flour]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} loaves sold this month", low: 60, high: 340}
      - {text: "{n} cafes signed as stockists", low: 2, high: 5}
  - domain: startup
    in_trouble: [the co-founders disagree about equity, nothing is in writing with the co-founder]
    going_well: [the founders are pulling together, the roadmap is agreed]
    setback: My co-founder and I shouted at each other in front of the intern.
    tasks:
      - title: Draft the equity agreement
        aliases: [equity, vesting]
      - title: Update the product roadmap
        aliases: [roadmap]
      - title: Interview the founding engineer
        aliases: [founding engineer, candidate]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} contractors hired", low: 2, high: 4}
      - {text: "{n} customer interviews done", low: 6, high: 25}
  - domain: startup
    in_trouble: [subscribers are leaving, the newsletter has missed two issues]
    going_well: [the newsletter is growing slowly, a sponsor has asked for rates]
    setback: Forty people unsubscribed after the issue I was proudest of.
    tasks:
      - title: Write the overdue newsletter
        aliases: [newsletter]
      - title: Send the sponsor rate card
        aliases: [sponsor, rate card]
      - title: Edit the podcast episode
        aliases: [podcast, episode]
    wins:
      - {text: "{n} paying subscribers gained", low: 30, high: 260}
      - {text: "{n} issues published this year", low: 5, high: 18}
  - domain: startup
    in_trouble: [the prototype keeps overheating, the factory needs final drawings]
    going_well: [the second prototype works, pre-orders are coming in]
    setback: "The prototype caught fire on the bench, actual smoke."
    tasks:
      - title: Send the factory drawings
        aliases: [drawings, factory]
      - title: Write the crowdfunding bulletin
        aliases: [backers, bulletin]
      - title: Solder the new prototype
        aliases: [prototype, soldering]
    wins:
      - {text: "{n} pre-orders taken", low: 45, high: 310}
      - {text: "{n} prototypes built", low: 2, high: 6}
