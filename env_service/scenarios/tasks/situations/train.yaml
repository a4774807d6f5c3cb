family: tasks
situations:
  - name: Larkfield Dental
    roles: [practice manager, head receptionist, senior dental nurse]
    asides:
      - The waiting room has been heaving since eight.
      - Two cancellations in a row, so I finally have a minute to write.
      - Someone has left a very good cake in the staff room.
    jobs:
      - title: Order more {which}
        which: [nitrile gloves, face masks, suction tips]
        done: the order for {which} has gone in
        pending: nobody has ordered {which} yet
      - title: Service the {which}
        which: [autoclave, air compressor, ultrasonic bath]
        done: the engineer came and serviced the {which}
        pending: the {which} is still waiting for its service
      - title: Send {which} recall letters
        which: [March, April, May]
        done: the {which} recalls went out in the post
        pending: the {which} recall letters are still sitting in the printer tray
      - title: Chase the lab about the {which} crown
        which: [Okafor, Brennan, Lindqvist]
        done: we got hold of the lab about the {which} crown
        pending: no one has chased the lab on the {which} crown
      - title: Renew the {which} insurance
        which: [indemnity, building, equipment]
        done: our {which} insurance is renewed for another year
        pending: the {which} insurance renewal hasn't been paid
      - title: Fix the chair in surgery {which}
        which: [one, two, three]
        done: the chair in surgery {which} goes up and down again
        pending: the chair in surgery {which} still won't recline
      - title: Update the {which} price list
        which: [private, hygiene, whitening]
        done: the new {which} prices are up at reception
        pending: reception is still showing last year's {which} prices
      - title: Book {which} training for the nurses
        which: [CPR, safeguarding, radiography]
        done: the nurses have their places on the {which} course
        pending: the nurses have no date for {which} training
      - title: Submit the {which} claims
        which: [orthodontic, denture, emergency]
        done: all the {which} claims are with the insurer
        pending: half the {which} claims haven't been submitted
      - title: Find cover for {which}
        which: [the hygienist, the receptionist, the cleaner]
        done: an agency temp is confirmed to cover for {which}
        pending: we have nobody to cover for {which}
      - title: Run the {which} audit
        which: [hand hygiene, X-ray quality, record keeping]
        done: the {which} audit is written up and signed
        pending: we're only partway through the {which} audit
      - title: Reply to the complaint about {which}
        which: [parking, waiting times, billing]
        done: the patient who complained about {which} has had our answer
        pending: the patient who complained about {which} has heard nothing from us
      - title: Restock the {which} kit
        which: [first aid, spill, resuscitation]
        done: the {which} kit is full again
        pending: the {which} kit is still missing things

  - name: Quillstack
    roles: [engineering manager, release lead, product manager]
    asides:
      - Stand-up ran long again, sorry.
      - The build is green for once, so I'm making the most of it.
      - I'm in interviews most of the afternoon.
    jobs:
      - title: Rotate the {which} database password
        which: [staging, production, analytics]
        done: the {which} database has its new password
        pending: the {which} database is still on the old password
      - title: Fix the {which} crash on login
        which: [Android, iOS, desktop]
        done: the fix for the {which} login crash has shipped
        pending: people on {which} are still crashing at login
      - title: Write release notes for version {which}
        which: ["4.2", "4.3", "5.0"]
        done: the notes for {which} are written and published
        pending: the release notes for {which} are only an outline
      - title: Upgrade {which} on the build servers
        which: [Node, Python, Java]
        done: every build server is on the new {which}
        pending: two build servers still run the old {which}
      - title: Review the {which} pull request
        which: [billing, search, notifications]
        done: the {which} PR has had its review
        pending: the {which} PR is still waiting for a reviewer
      - title: Renew the certificate for the {which}
        which: [public API, admin portal, status page]
        done: the {which} has a fresh certificate
        pending: the certificate on the {which} hasn't been renewed
      - title: Write the postmortem for the {which} outage
        which: [DNS, payments, email]
        done: the {which} outage postmortem is finished and circulated
        pending: nobody has started the postmortem on the {which} outage
      - title: Load test the {which} endpoint
        which: [checkout, upload, export]
        done: the {which} endpoint got through its load test
        pending: we haven't put any load on the {which} endpoint yet
      - title: Remove the {which} feature flag
        which: [dark mode, new editor, quick reply]
        done: the {which} flag is gone from the code
        pending: the {which} flag is still all over the code
      - title: Set up a laptop for the new {which}
        which: [designer, tester, intern]
        done: the new {which} has a laptop that's ready to go
        pending: the laptop for the new {which} is still in its box
      - title: Add alerts for {which}
        which: [disk space, queue depth, error rates]
        done: we now get paged on {which}
        pending: nothing alerts us about {which} so far
      - title: Translate the app into {which}
        which: [German, Japanese, Portuguese]
        done: the {which} translation is complete
        pending: about a third of the {which} strings are untranslated
      - title: Publish the {which} on-call rota
        which: [June, July, August]
        done: the on-call rota for {which} is up on the wiki
        pending: the on-call rota for {which} is still a private draft

  - name: Fennel & Rye
    roles: [general manager, head chef, front-of-house manager]
    asides:
      - We did a hundred and forty covers last night and I can feel every one.
      - Writing this from the pass, so excuse any typos.
      - The new sourdough is going down very well.
    jobs:
      - title: Pay the {which} invoice
        which: [fishmonger, butcher, laundry]
        done: the {which} has been paid in full
        pending: we still owe the {which} for that invoice
      - title: Repair the {which}
        which: [walk-in fridge, dishwasher, ice machine]
        done: the {which} is working again
        pending: the {which} is still out of action
      - title: Print the new {which} menus
        which: [lunch, dessert, cocktail]
        done: the new {which} menus are back from the printer
        pending: the new {which} menus haven't gone to print
      - title: Hire a weekend {which}
        which: [porter, bartender, host]
        done: our new weekend {which} has signed a contract
        pending: we're still interviewing for the weekend {which}
      - title: Deep clean the {which}
        which: [extractor hood, cellar, dry store]
        done: the {which} has had its deep clean
        pending: the {which} is as grimy as ever
      - title: Confirm numbers for the {which} party
        which: [Hargreaves, Mbeki, Castellano]
        done: the {which} party gave us their final headcount
        pending: we have no final headcount from the {which} party
      - title: Count the {which} stock
        which: [wine, spirits, frozen]
        done: the {which} stock has been counted
        pending: the {which} stock count was abandoned halfway
      - title: Update the allergen sheet for the {which}
        which: [specials, set menu, brunch dishes]
        done: the allergen sheet for the {which} is up to date
        pending: the allergen sheet for the {which} is out of date
      - title: Renew the {which} licence
        which: [music, pavement seating, late hours]
        done: the renewed {which} licence has arrived
        pending: the form for the {which} licence hasn't been sent
      - title: Cost the {which} recipe
        which: [lamb shoulder, crab risotto, plum tart]
        done: we know to the penny what the {which} costs us
        pending: nobody has worked out what the {which} costs us
      - title: Replace the broken {which}
        which: [wine glasses, terrace chairs, pepper mills]
        done: the replacement {which} are here and in use
        pending: we're still making do with broken {which}
      - title: Post the {which} photos online
        which: [terrace, tasting night, kitchen team]
        done: the {which} photos are live on our page
        pending: the {which} photos are still on somebody's phone
      - title: Share out the {which} tips
        which: [January, February, March]
        done: everyone has had their share of the {which} tips
        pending: the {which} tips are still in the safe

  - name: Ashgrove Primary School
    roles: [office manager, deputy head, school business manager]
    asides:
      - It's wet play today, so the corridors are lively.
      - Only three weeks until the holidays, not that anyone is counting.
      - The choir is rehearsing right outside my door.
    jobs:
      - title: Book the coach for the {which} trip
        which: [museum, farm, seaside]
        done: the coach for the {which} trip is booked
        pending: we have no coach for the {which} trip yet
      - title: Collect consent forms from Year {which}
        which: ["3", "4", "5"]
        done: every consent form from Year {which} is in
        pending: six children in Year {which} haven't brought their consent forms back
      - title: Send the {which} newsletter
        which: [autumn, winter, spring]
        done: parents have had the {which} newsletter
        pending: the {which} newsletter hasn't gone out
      - title: Fix the projector in the {which}
        which: [hall, library, music room]
        done: the projector in the {which} is showing a picture again
        pending: the projector in the {which} is still dead
      - title: Order {which} workbooks
        which: [maths, phonics, handwriting]
        done: the {which} workbooks have been ordered
        pending: the order for {which} workbooks hasn't been placed
      - title: Check references for the new {which}
        which: [caretaker, teaching assistant, cook]
        done: both references for the new {which} have been checked
        pending: we're one reference short for the new {which}
      - title: Hold the {which} drill
        which: [fire, lockdown, flood]
        done: the whole school did the {which} drill
        pending: the {which} drill got postponed
      - title: Update the {which} policy
        which: [attendance, uniform, homework]
        done: the revised {which} policy is finished
        pending: the {which} policy still has the old wording
      - title: Repaint the lines on the {which}
        which: [netball court, car park, running track]
        done: the lines on the {which} are freshly painted
        pending: you can still barely see the lines on the {which}
      - title: Chase unpaid {which} fees
        which: [breakfast club, swimming, violin]
        done: every family behind on {which} fees has been contacted
        pending: nobody has contacted the families behind on {which} fees
      - title: Find volunteers for the {which}
        which: [book fair, sports day, disco]
        done: we have all the helpers we need for the {which}
        pending: we're short of helpers for the {which}
      - title: Type up the {which} minutes
        which: [governors meeting, staff meeting, parent council]
        done: the {which} minutes are typed and filed
        pending: the {which} minutes are still handwritten notes
      - title: Return the borrowed {which}
        which: [microscopes, stage lights, drums]
        done: the {which} we borrowed are back with their owners
        pending: the {which} we borrowed are still in our cupboard

  - name: Marlow Finch Legal
    roles: [senior paralegal, practice coordinator, managing associate]
    asides:
      - I'm at court until four and my phone will be off.
      - The partners are all at an away day, so it's blissfully quiet.
      - The lift is broken again, so allow for five flights.
    jobs:
      - title: File the defence in the {which} case
        which: [Pemberton, Achebe, Voss]
        done: the court has stamped our defence in {which}
        pending: our defence in {which} hasn't been filed
      - title: Draft the lease for {which}
        which: [Mill Lane, Quay Street, Orchard Row]
        done: the draft lease for {which} is finished
        pending: the lease for {which} is only half drafted
      - title: Run a conflict check on {which}
        which: [Halden Foods, Tessel Marine, Orbis Tiles]
        done: the conflict check on {which} came back clear
        pending: no conflict check has been run on {which}
      - title: Send the bill to the {which} trustees
        which: [Whitlock, Amadi, Ferreira]
        done: the {which} trustees have received our bill
        pending: the {which} trustees haven't been billed
      - title: Take a statement from the {which}
        which: [site foreman, van driver, neighbour]
        done: we have a signed statement from the {which}
        pending: the {which} has yet to give a statement
      - title: Index the {which} bundle
        which: [trial, appeal, mediation]
        done: the {which} bundle is fully indexed
        pending: the {which} bundle has no index so far
      - title: Archive the closed files from {which}
        which: ["2019", "2020", "2021"]
        done: the closed files from {which} have gone to storage
        pending: the closed files from {which} are still blocking the corridor
      - title: Instruct an expert in {which}
        which: [handwriting, valuation, drainage]
        done: our {which} expert has accepted instructions
        pending: we haven't instructed anyone as our {which} expert
      - title: Register the {which} trademark
        which: [Bluewren, Oakspire, Nimbly]
        done: the {which} trademark is on the register
        pending: the {which} trademark application hasn't been lodged
      - title: Get the {which} will witnessed
        which: [Sandoval, Thackeray, Ibrahim]
        done: the {which} will was signed in front of two witnesses
        pending: the {which} will is still unwitnessed
      - title: Reconcile the {which} account
        which: [client, office, disbursements]
        done: the {which} account balances to the penny
        pending: the {which} account is still out by a few hundred
      - title: Revise the {which} template
        which: [engagement letter, NDA, settlement]
        done: the revised {which} template is in the precedent bank
        pending: the {which} template hasn't been touched
      - title: Book a room for the {which}
        which: [arbitration, partners meeting, trainee interviews]
        done: we have a room reserved for the {which}
        pending: there's no room reserved for the {which}

  - name: Northgate Freight
    roles: [warehouse supervisor, transport planner, shift manager]
    asides:
      - Three lorries turned up at once this morning, naturally.
      - It's freezing on the floor today, so bring a coat if you come down.
      - Forty days without an accident, touch wood.
    jobs:
      - title: Repair the door on dock {which}
        which: [two, five, seven]
        done: the door on dock {which} opens properly now
        pending: the door on dock {which} is still jammed
      - title: Recount the stock in aisle {which}
        which: ["12", "14", "21"]
        done: aisle {which} has been recounted
        pending: the recount of aisle {which} hasn't happened
      - title: Clear customs for the {which} container
        which: [Rotterdam, Busan, Santos]
        done: customs have released the {which} container
        pending: the {which} container is still held at customs
      - title: Inspect the {which}
        which: [forklifts, pallet racks, sprinklers]
        done: the {which} passed their inspection
        pending: the inspector hasn't seen the {which} yet
      - title: Reorder {which}
        which: [shrink wrap, packing tape, thermal labels]
        done: the reorder of {which} has been placed
        pending: no one has reordered {which}
      - title: Plan the {which} delivery route
        which: [coastal, city centre, airport]
        done: the {which} route is planned and with the drivers
        pending: the drivers have no plan for the {which} route
      - title: Claim for the damaged {which}
        which: [televisions, floor tiles, bicycles]
        done: our claim for the damaged {which} has been lodged
        pending: the claim for the damaged {which} is still a blank form
      - title: Train the {which} shift on the new scanners
        which: [early, late, night]
        done: everyone on the {which} shift has done the scanner training
        pending: the {which} shift haven't had their scanner training
      - title: Get a quote from {which}
        which: [Redline Haulage, Corvus Express, Tern Shipping]
        done: the quote from {which} has arrived
        pending: we're still waiting on a price from {which}
      - title: Replace the tyres on the {which}
        which: [flatbed, box van, tanker]
        done: the {which} is on new tyres
        pending: the {which} is still on its worn tyres
      - title: Process the returns from {which}
        which: [Homeward Stores, Pixel Depot, Greenleaf]
        done: the returns from {which} are all booked back in
        pending: the returns from {which} are piled up untouched
      - title: Approve the {which} overtime
        which: [weekend, bank holiday, stocktake]
        done: the {which} overtime is signed off
        pending: the {which} overtime still needs a signature
      - title: Relabel the {which} shelves
        which: [chemicals, fragile goods, spare parts]
        done: the {which} shelves have their new labels
        pending: the {which} shelves still have the old labels

  - name: Brightwater Events
    roles: [event producer, operations lead, client director]
    asides:
      - I'm on site all day with one bar of signal.
      - The forecast has improved, which is one worry fewer.
      - Nine days to go and nobody has cried yet.
    jobs:
      - title: Pay the deposit to the {which}
        which: [caterer, florist, jazz band]
        done: the {which} has our deposit
        pending: the {which} is still waiting for our deposit
      - title: Print badges for the {which}
        which: [speakers, sponsors, volunteers]
        done: the badges for the {which} are printed and boxed
        pending: the badges for the {which} haven't been printed
      - title: Book flights for the {which}
        which: [keynote speaker, host, photographer]
        done: the {which} is ticketed both ways
        pending: the {which} has no flights yet
      - title: Finalise the seating plan for the {which}
        which: [gala dinner, awards lunch, press breakfast]
        done: the seating for the {which} is locked
        pending: people keep moving seats for the {which}
      - title: Test the sound in the {which}
        which: [ballroom, marquee, atrium]
        done: the sound check in the {which} went fine
        pending: there's been no sound check in the {which}
      - title: Send invitations to the {which}
        which: [trustees, alumni, journalists]
        done: the {which} have all had their invitations
        pending: the invitations to the {which} are still unsent
      - title: Apply for the {which} permit
        which: [fireworks, road closure, street food]
        done: our application for the {which} permit is in
        pending: we haven't applied for the {which} permit
      - title: Hire extra {which}
        which: [heaters, tables, radios]
        done: the extra {which} are hired and confirmed
        pending: we haven't found anyone to hire the extra {which} from
      - title: Proofread the {which}
        which: [programme, venue map, sponsor brochure]
        done: the {which} has been proofread from top to bottom
        pending: nobody has proofread the {which}
      - title: Brief the {which} team
        which: [security, cloakroom, first aid]
        done: the {which} team have had their briefing
        pending: the {which} team are yet to be briefed
      - title: Reserve hotel rooms for the {which}
        which: [crew, judges, interpreters]
        done: the hotel has confirmed rooms for the {which}
        pending: the {which} have nowhere to sleep so far
      - title: Edit the {which} video
        which: [opening, highlights, tribute]
        done: the final cut of the {which} video is delivered
        pending: the {which} video is still a rough cut
      - title: Write the risk assessment for the {which}
        which: [boat trip, rooftop party, fun run]
        done: the risk assessment for the {which} is written
        pending: the {which} has no risk assessment yet

  - name: Harbour Lane Lettings
    roles: [branch manager, property manager, lettings negotiator]
    asides:
      - I have viewings back to back until six.
      - The phones haven't stopped since the students came back.
      - My car is in the garage, so I'm doing today on foot.
    jobs:
      - title: Fix the boiler at {which}
        which: [8 Alder Close, 15 Canal Walk, 3 Priory Road]
        done: the boiler at {which} is running again
        pending: the tenants at {which} still have no heating
      - title: Return the deposit to the {which} family
        which: [Nowak, Adeyemi, Costa]
        done: the {which} family have their deposit back
        pending: we're still holding the {which} family's deposit
      - title: Photograph the {which}
        which: [riverside flat, corner cottage, loft studio]
        done: we have a full set of photos of the {which}
        pending: there are no photos of the {which} yet
      - title: Cut spare keys for flat {which}
        which: [2A, 2B, 4A]
        done: the spare keys for flat {which} are cut and on the hook
        pending: flat {which} still has only the one key
      - title: Send the {which} statements to landlords
        which: [September, October, November]
        done: the landlords have had their {which} statements
        pending: the {which} statements haven't reached the landlords
      - title: Clear the gutters at {which}
        which: [Beacon House, Tanners Yard, Elm Court]
        done: the gutters at {which} are running clear
        pending: the gutters at {which} are still full of leaves
      - title: Run a credit check on {which}
        which: [Mr Doyle, Ms Varga, Dr Rahman]
        done: the credit check on {which} is back
        pending: we haven't run the credit check on {which}
      - title: Take down the sign on {which}
        which: [Station Road, Chapel Hill, Ferry Street]
        done: our sign on {which} has been taken down
        pending: our sign is still standing on {which}
      - title: Do the inventory for the {which}
        which: [townhouse, bungalow, basement flat]
        done: the inventory for the {which} is complete
        pending: the inventory for the {which} stops at the kitchen
      - title: Agree the new rent with the {which}
        which: [bakery, barber, pharmacy]
        done: the {which} has agreed to the new rent
        pending: the {which} is still haggling over the rent
      - title: Test the smoke alarms in block {which}
        which: [C, D, E]
        done: every smoke alarm in block {which} has been tested
        pending: the smoke alarms in block {which} are untested
      - title: Draw up the tenancy for the {which}
        which: [nurses, students, retired couple]
        done: the tenancy agreement for the {which} is drawn up
        pending: the {which} are still waiting for us to draw up their tenancy
      - title: Treat the damp in the {which}
        which: [show flat, back office, garden annexe]
        done: the damp in the {which} has been treated
        pending: nothing has been done about the damp in the {which}

  - name: Tidewell Marketing
    roles: [account director, studio manager, campaign lead]
    asides:
      - The client loved the pitch, by the way.
      - I'm working from home with a builder drilling downstairs.
      - Whoever borrowed my charger, no questions asked.
    jobs:
      - title: Send the {which} report to the client
        which: [weekly, monthly, quarterly]
        done: the client has the {which} report
        pending: the client hasn't been sent the {which} report
      - title: Write the copy for the {which} page
        which: [pricing, careers, landing]
        done: the copy for the {which} page is written
        pending: the {which} page is still placeholder text
      - title: Resize the banners for {which}
        which: [mobile, tablet, billboards]
        done: the banners are all resized for {which}
        pending: the banners are still the wrong size for {which}
      - title: Get legal approval for the {which} ad
        which: [radio, cinema, podcast]
        done: legal have approved the {which} ad
        pending: legal are still sitting on the {which} ad
      - title: Schedule the {which} posts
        which: [launch week, holiday, giveaway]
        done: the {which} posts are all queued up
        pending: none of the {which} posts are scheduled
      - title: Clean the {which} mailing list
        which: [trade, customer, press]
        done: the dead addresses are out of the {which} mailing list
        pending: the {which} mailing list is still full of bounces
      - title: Invoice {which}
        which: [Juniper Tea, Kestrel Bikes, Moss Hotels]
        done: our invoice went to {which}
        pending: "{which} hasn't been invoiced"
      - title: Cast a voice for the {which}
        which: [explainer, jingle, phone menu]
        done: we've signed a voice actor for the {which}
        pending: we're still hearing auditions for the {which}
      - title: Pause the {which} campaign
        which: [search, retargeting, summer sale]
        done: the {which} campaign is switched off
        pending: the {which} campaign is still running and spending
      - title: Summarise the {which} survey
        which: [brand, checkout, reader]
        done: the summary of the {which} survey is in the shared folder
        pending: the {which} survey is still just raw answers
      - title: Buy the rights to the {which} photo
        which: [lighthouse, skyline, orchard]
        done: we now hold the rights to the {which} photo
        pending: we don't have the rights to the {which} photo
      - title: Build the deck for the {which} pitch
        which: [airline, bank, zoo]
        done: the deck for the {which} pitch is ready to present
        pending: the deck for the {which} pitch is three slides and a title
      - title: Fix the tracking on the {which} form
        which: [signup, contact, demo]
        done: the {which} form is reporting conversions again
        pending: the {which} form still isn't tracking anything

  - name: Calder Cell Biology Lab
    roles: [lab manager, senior technician, research fellow]
    asides:
      - I have cells to feed at three, so this will be quick.
      - Journal club has moved to the small seminar room.
      - Reviewer two has struck again.
    jobs:
      - title: Calibrate the {which}
        which: [pipettes, balances, pH meters]
        done: the {which} are back in calibration
        pending: the {which} are still overdue for calibration
      - title: Defrost freezer {which}
        which: [A, B, C]
        done: freezer {which} is defrosted and cooling down again
        pending: freezer {which} is still a block of ice
      - title: Submit the {which} grant report
        which: [interim, final, equipment]
        done: the funder has acknowledged the {which} grant report
        pending: the {which} grant report hasn't been submitted
      - title: Ship the samples to {which}
        which: [Uppsala, Kyoto, Toronto]
        done: the courier took the samples for {which}
        pending: the samples for {which} haven't left the building
      - title: Order more {which}
        which: [trypsin, agarose, liquid nitrogen]
        done: purchasing have placed the order for {which}
        pending: there's no order in for {which}
      - title: Back up the {which} data
        which: [microscope, sequencing, flow cytometry]
        done: the {which} data is safely copied to the archive
        pending: there's still only one copy of the {which} data
      - title: Redo figure {which} for the paper
        which: ["2", "3", "5"]
        done: the new figure {which} is in the manuscript
        pending: figure {which} is still the old version
      - title: Dispose of the {which} waste
        which: [solvent, sharps, biohazard]
        done: the {which} waste has been taken away
        pending: the {which} waste is still under the bench
      - title: Renew the ethics approval for the {which} study
        which: [sleep, diet, twin]
        done: the committee renewed approval for the {which} study
        pending: the ethics renewal for the {which} study is still under review
      - title: Show the new student the {which}
        which: [centrifuge, plate reader, cryostat]
        done: the new student has been shown how to use the {which}
        pending: the new student hasn't been shown the {which}
      - title: Test the {which} cells for mycoplasma
        which: [liver, kidney, skin]
        done: the mycoplasma test on the {which} cells came back
        pending: the {which} cells haven't been tested for mycoplasma
      - title: Write up the {which} protocol
        which: [staining, extraction, cloning]
        done: the {which} protocol is written up in the lab book
        pending: the {which} protocol exists only in someone's head
      - title: Print the poster for the {which}
        which: [retreat, symposium, open day]
        done: the poster for the {which} is printed and in its tube
        pending: the poster for the {which} hasn't gone to the print shop

  - name: Open Hands Food Bank
    roles: [volunteer coordinator, centre manager, fundraising officer]
    asides:
      - We helped ninety households yesterday, a record.
      - We have, once again, a mountain of baked beans.
      - The kettle has died, so morale is fragile.
    jobs:
      - title: Collect the donations from the {which}
        which: [supermarket, bakery, cathedral]
        done: the van brought in the donations from the {which}
        pending: the donations are still waiting at the {which}
      - title: Thank the {which} for their gift
        which: [rugby club, quilting circle, brewery]
        done: our thank-you letter reached the {which}
        pending: we haven't thanked the {which} yet
      - title: Apply to the {which} fund
        which: [lottery, council hardship, winter warmth]
        done: our bid to the {which} fund has been submitted
        pending: our bid to the {which} fund is still in draft
      - title: Check the dates on the {which}
        which: [tinned fish, baby food, cereal]
        done: all the {which} has been date-checked
        pending: nobody has checked the dates on the {which}
      - title: Pack the {which} parcels
        which: [family, vegetarian, no-cook]
        done: the {which} parcels are packed and stacked
        pending: the {which} parcels are only half packed
      - title: Recruit a volunteer {which}
        which: [driver, translator, bookkeeper]
        done: our new volunteer {which} has started
        pending: we're still looking for a volunteer {which}
      - title: Bank the cash from the {which}
        which: [raffle, carol concert, sponsored walk]
        done: the cash from the {which} is in the bank
        pending: the cash from the {which} is still in the office
      - title: Put up shelves in the {which}
        which: [storeroom, porch, garage]
        done: the new shelves in the {which} are up
        pending: the shelves for the {which} are still flat-packed
      - title: Translate the leaflet into {which}
        which: [Polish, Arabic, Somali]
        done: the {which} version of the leaflet is finished
        pending: there's no {which} version of the leaflet yet
      - title: Update the opening hours on the {which}
        which: [website, front door, answerphone]
        done: the {which} gives the new opening hours
        pending: the {which} still gives the old opening hours
      - title: Send the {which} figures to the trustees
        which: [stock, referral, spending]
        done: the trustees have the {which} figures
        pending: the trustees are still asking for the {which} figures
      - title: Drop off vouchers at the {which}
        which: [health centre, library, job centre]
        done: the {which} has its new batch of vouchers
        pending: the vouchers for the {which} haven't been delivered
      - title: Repair the {which}
        which: [chest freezer, sack trolley, roller shutter]
        done: the {which} is mended
        pending: the {which} is still broken

  - name: Stonebridge Builders
    roles: [site manager, contracts manager, project coordinator]
    asides:
      - Rain stopped play at ten, so I'm catching up in the cabin.
      - The client walked round yesterday and seemed happy enough.
      - Mind the mud by the gate if you're visiting.
    jobs:
      - title: Pour the slab for plot {which}
        which: ["4", "6", "9"]
        done: the slab on plot {which} is poured
        pending: the concrete for the plot {which} slab never turned up
      - title: Take down the scaffold on the {which} side
        which: [north, east, street]
        done: the scaffold on the {which} side is down
        pending: the scaffold is still up on the {which} side
      - title: Order the {which}
        which: [roof trusses, fire doors, kitchen units]
        done: the supplier has confirmed our order for the {which}
        pending: the {which} haven't been ordered
      - title: Book the {which} inspection
        which: [drainage, insulation, foundations]
        done: the inspector has given us a slot for the {which} inspection
        pending: we have no slot for the {which} inspection
      - title: Pay the {which}
        which: [plasterers, roofers, electricians]
        done: the {which} have had their money
        pending: the {which} are still chasing us for payment
      - title: Price the extra {which}
        which: [skylight, bathroom, parking bay]
        done: the client has our price for the extra {which}
        pending: we haven't priced the extra {which}
      - title: Send back the hired {which}
        which: [mini digger, generator, cement mixer]
        done: the hire firm collected the {which}
        pending: the hired {which} is still on site costing us money
      - title: Get revised drawings for the {which}
        which: [staircase, porch, garage]
        done: the architect sent the revised drawings for the {which}
        pending: the architect still owes us drawings for the {which}
      - title: Connect the {which} supply
        which: [water, gas, power]
        done: the {which} supply is connected and live
        pending: the site still has no {which} supply
      - title: Fix the snags in the {which}
        which: [show home, penthouse, lobby]
        done: every snag in the {which} has been put right
        pending: there are a dozen snags left in the {which}
      - title: Warn the neighbours about the {which}
        which: [crane, night work, road closure]
        done: every neighbour has had a letter about the {which}
        pending: the neighbours know nothing about the {which} yet
      - title: Give the safety talk on {which}
        which: [ladders, dust, manual handling]
        done: the crew sat through the safety talk on {which}
        pending: the crew haven't had the safety talk on {which}
      - title: Mend the fence by the {which}
        which: [footpath, school, railway]
        done: the fence by the {which} is secure again
        pending: there's still a gap in the fence by the {which}

  - name: Penrose & Vale Accountants
    roles: [finance manager, payroll lead, audit senior]
    asides:
      - It's month end, so please forgive the brevity.
      - I've been staring at one spreadsheet since seven.
      - A client has just delivered a year of receipts in a shoebox.
    jobs:
      - title: File the tax return for {which}
        which: [Alder Joinery, Bexley Cabs, Cove Yoga]
        done: the tax return for {which} has been filed
        pending: the tax return for {which} hasn't gone in
      - title: Run the {which} payroll
        which: [weekly, monthly, directors]
        done: the {which} payroll has been run
        pending: the {which} payroll is held up by missing timesheets
      - title: Reconcile the {which} account
        which: [euro, dollar, savings]
        done: the {which} account agrees with the bank statement
        pending: the {which} account still doesn't reconcile
      - title: Approve the {which} team expenses
        which: [sales, audit, support]
        done: the {which} team's expenses are approved
        pending: the {which} team's expenses are still in the approval queue
      - title: Chase the overdue invoice from the {which}
        which: [garden centre, dance school, print works]
        done: we've chased the {which} about their overdue invoice
        pending: nobody has rung the {which} about their overdue invoice
      - title: Close the books for {which}
        which: [April, May, June]
        done: the books for {which} are closed
        pending: the books for {which} are still open
      - title: Update the {which} forecast
        which: [cash flow, revenue, headcount]
        done: the {which} forecast has the latest numbers in it
        pending: the {which} forecast is still on last quarter's numbers
      - title: Set up {which} as a supplier
        which: [Inkwell Ltd, Fairway IT, Norland Cleaning]
        done: "{which} is now in the system as a supplier"
        pending: "{which} isn't in the supplier system yet"
      - title: Answer the auditor on {which}
        which: [leases, stock values, bad debts]
        done: the auditor has our answer on {which}
        pending: the auditor is still waiting to hear about {which}
      - title: Cancel the unused {which} subscription
        which: [scanning, video call, mileage app]
        done: the {which} subscription is cancelled
        pending: we're still being charged for the {which} subscription
      - title: Scan the {which} receipts
        which: [travel, fuel, postage]
        done: the {which} receipts are all scanned
        pending: the {which} receipts are still a heap of paper
      - title: Refund the double payment to {which}
        which: [Mrs Aldous, Mr Kaplan, Ms Oyelaran]
        done: the refund has reached {which}
        pending: "{which} hasn't had the refund"
      - title: Add the new {which} to the asset register
        which: [laptops, vans, desks]
        done: the new {which} are on the asset register
        pending: the asset register doesn't show the new {which}

  - name: Willow Creek Vets
    roles: [practice manager, head nurse, clinical director]
    asides:
      - There's a parrot in reception doing the phone's ringtone.
      - We had an emergency at dawn, so everything is running late.
      - The stray kittens have all found homes.
    jobs:
      - title: Call the owner with the results for {which}
        which: [Biscuit, Juno, Pickle]
        done: the owner has been told the results for {which}
        pending: the owner hasn't heard the results for {which}
      - title: Reorder the {which} vaccine
        which: [rabies, kennel cough, cat flu]
        done: more {which} vaccine has been ordered
        pending: nobody has reordered the {which} vaccine
      - title: Disinfect the {which}
        which: [isolation ward, dog kennels, prep room]
        done: we've finished disinfecting the {which}
        pending: we haven't got round to disinfecting the {which}
      - title: Send the insurance claim for the {which}
        which: [beagle, tabby, tortoise]
        done: the insurer has the claim for the {which}
        pending: the claim for the {which} is still on the desk
      - title: Service the {which} machine
        which: [anaesthetic, X-ray, blood analysis]
        done: the {which} machine has had its service
        pending: the {which} machine is overdue for its service
      - title: Refer the {which} to a specialist
        which: [greyhound, rabbit, spaniel]
        done: the specialist has accepted the referral for the {which}
        pending: the referral for the {which} hasn't been written
      - title: Register the microchips for the {which}
        which: [puppies, ferrets, rescue cats]
        done: the microchips for the {which} are registered
        pending: the microchips for the {which} aren't on the database
      - title: Arrange the visit to {which} Farm
        which: [Highfield, Coldharbour, Yew Tree]
        done: the visit to {which} Farm is in the diary
        pending: we haven't fixed a date with {which} Farm
      - title: Text the {which} reminders
        which: [worming, booster, dental check]
        done: the {which} reminders have been texted
        pending: the {which} reminders haven't gone out
      - title: Fill the {which} shifts
        which: [night, holiday, weekend]
        done: every one of the {which} shifts has a name against it
        pending: there are still gaps in the {which} shifts
      - title: Write an estimate for the {which} operation
        which: [hip, cataract, knee]
        done: the estimate for the {which} operation is written
        pending: there's no estimate yet for the {which} operation
      - title: Count the {which} in the drugs cabinet
        which: [sedatives, painkillers, antibiotics]
        done: the {which} have been counted and signed for
        pending: the {which} haven't been counted
      - title: Replace the {which} in reception
        which: [scales, card reader, water cooler]
        done: reception has its new {which}
        pending: reception is still stuck with the old {which}

  - name: Oriel People Team
    roles: [HR manager, recruiter, people operations lead]
    asides:
      - It's review season, so my calendar is a wall of colour.
      - We have five new starters next week.
      - I'm in a training room with no windows until three.
    jobs:
      - title: Send the offer to the {which} candidate
        which: [analyst, designer, support lead]
        done: the {which} candidate has our offer in hand
        pending: the offer to the {which} candidate hasn't been sent
      - title: Post the {which} vacancy
        which: [warehouse, legal counsel, data engineer]
        done: the {which} vacancy is live on the job boards
        pending: the {which} vacancy isn't advertised anywhere
      - title: Hold the exit interview with {which}
        which: [Gordon, Mei, Rafael]
        done: "{which} has had the exit interview"
        pending: the exit interview with {which} keeps getting moved
      - title: Rewrite the {which} policy
        which: [parental leave, remote work, travel]
        done: the rewrite of the {which} policy is finished
        pending: the {which} policy is only half rewritten
      - title: Enrol the new starters in the {which}
        which: [pension, health plan, cycle scheme]
        done: the new starters are all in the {which}
        pending: the new starters aren't in the {which} yet
      - title: Collect the reviews from {which}
        which: [Sales, Engineering, Finance]
        done: every review from {which} is in
        pending: "{which} still owes us several reviews"
      - title: Sponsor the visa for our new {which}
        which: [architect, chemist, economist]
        done: the visa for our new {which} has been granted
        pending: the visa paperwork for our new {which} is stuck
      - title: Benchmark the {which} salaries
        which: [graduate, manager, technician]
        done: the benchmarking of {which} salaries is complete
        pending: we have no market data on {which} salaries so far
      - title: Book a venue for the {which}
        which: [summer party, leadership offsite, induction day]
        done: the venue for the {which} is booked
        pending: we're still comparing venues for the {which}
      - title: Share the results of the {which} survey
        which: [wellbeing, commuting, benefits]
        done: staff have seen the results of the {which} survey
        pending: the results of the {which} survey haven't been shared
      - title: Correct the holiday balances for {which}
        which: [part-timers, contractors, apprentices]
        done: the holiday balances for {which} are right now
        pending: the holiday balances for {which} are still wrong
      - title: Order long-service gifts for the {which} office
        which: [Leeds, Dublin, Lisbon]
        done: the long-service gifts for {which} are ordered
        pending: no long-service gifts have been ordered for {which}
      - title: Revoke system access for the departed {which}
        which: [intern, consultant, director]
        done: the departed {which} is locked out of everything
        pending: the departed {which} can still log in

  - name: The Lantern Theatre
    roles: [stage manager, production manager, company manager]
    asides:
      - Last night's audience actually stood up.
      - I'm writing this in the dark from the prompt desk.
      - Half the cast has the same cold.
    jobs:
      - title: Paint the {which} backdrop
        which: [forest, ballroom, harbour]
        done: the {which} backdrop is painted and drying
        pending: the {which} backdrop is still bare canvas
      - title: Alter the costume for the {which}
        which: [duchess, ghost, messenger]
        done: the alterations to the costume for the {which} are finished
        pending: the costume for the {which} is still held together with pins
      - title: Plot the lighting for act {which}
        which: [one, two, three]
        done: every lighting cue for act {which} is plotted
        pending: act {which} has no lighting cues yet
      - title: Find a prop {which}
        which: [typewriter, birdcage, gramophone]
        done: we found the perfect {which}
        pending: we're still hunting for a {which}
      - title: Put the {which} tickets on sale
        which: [matinee, preview, pantomime]
        done: the {which} tickets are on sale
        pending: the box office can't sell {which} tickets yet
      - title: Tune the {which}
        which: [piano, harp, harpsichord]
        done: the {which} has been tuned
        pending: the {which} is still painfully out of tune
      - title: Rehearse the {which} with the understudies
        which: [sword fight, finale, dinner scene]
        done: the understudies have rehearsed the {which}
        pending: the understudies have never run the {which}
      - title: Record the {which} sound effect
        which: [thunder, train, doorbell]
        done: the {which} effect is recorded
        pending: we have no recording of the {which} effect
      - title: Fix the loose seats in the {which}
        which: [stalls, circle, gallery]
        done: the seats in the {which} are all bolted down
        pending: the seats in the {which} still wobble
      - title: Invite the critic from the {which}
        which: [Courier, Gazette, Evening Post]
        done: the critic from the {which} has been invited
        pending: no invitation has gone to the {which}
      - title: Sign the contract with the {which}
        which: [choreographer, fight director, dialect coach]
        done: the contract with the {which} is signed
        pending: the {which} hasn't signed the contract
      - title: Book the van for the {which} tour
        which: [schools, village halls, festival]
        done: the van for the {which} tour is booked
        pending: there's no van for the {which} tour
      - title: Restock the {which} for the interval
        which: [ice cream, tonic water, popcorn]
        done: we're fully stocked with {which} again
        pending: we're still out of {which}
