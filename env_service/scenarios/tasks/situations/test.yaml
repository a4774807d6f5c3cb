family: tasks
situations:
  - name: Saltmarsh Marina
    split: test
    roles: [harbour master, yard foreman, berthing officer]
    asides:
      - It's blowing a gale, so nobody is going anywhere.
      - A seal has taken up residence on the slipway.
      - Spring tides this week, so the ramp is steep.
    jobs:
      - title: Lift out the {which}
        which: [Curlew, Morning Star, Halcyon]
        done: the {which} is out of the water and on blocks
        pending: the {which} is still afloat, waiting for the hoist
      - title: Replank pontoon {which}
        which: [F, G, H]
        done: pontoon {which} has all its new planks
        pending: pontoon {which} still has rotten planks
      - title: Dredge the {which}
        which: [entrance channel, inner basin, fuel berth]
        done: the dredger has finished in the {which}
        pending: the dredger hasn't reached the {which}
      - title: Refill the {which} tank
        which: [diesel, petrol, fresh water]
        done: the {which} tank is full to the brim
        pending: the {which} tank is still nearly dry
      - title: Bill the {which} berth holders
        which: [annual, winter, visiting]
        done: the {which} berth holders have their bills
        pending: no bills have gone to the {which} berth holders
      - title: Relight the {which} beacon
        which: [port, starboard, breakwater]
        done: the {which} beacon is flashing again
        pending: the {which} beacon is still dark
      - title: Pin up the tide tables for {which}
        which: [July, August, September]
        done: the tide tables for {which} are on the noticeboard
        pending: the tide tables for {which} aren't on the noticeboard
      - title: Trace the owner of the abandoned {which}
        which: [dinghy, catamaran, trailer]
        done: we tracked down who owns the abandoned {which}
        pending: it's still a mystery who owns the abandoned {which}
      - title: Pressure wash the {which}
        which: [slipway, boat park, quay steps]
        done: we've blasted the weed off the {which}
        pending: the weed hasn't been washed off the {which}
      - title: Allocate moorings for the {which}
        which: [regatta, classic boat rally, fishing contest]
        done: every boat in the {which} has a mooring
        pending: the boats in the {which} have no moorings assigned
      - title: Unblock the {which} showers
        which: [ladies, gents, family]
        done: the {which} showers drain properly now
        pending: the {which} showers are still backing up
      - title: Certify the {which}
        which: [life rings, fire extinguishers, lifting straps]
        done: the {which} have their new certificates
        pending: the {which} remain uncertified
      - title: Splice new lines for the {which}
        which: [workboat, ferry, safety launch]
        done: the new lines for the {which} are spliced
        pending: the rope for the {which} is still on the reel

  - name: Thornbury Museum
    split: test
    roles: [registrar, curator, visitor services manager]
    asides:
      - Sixty schoolchildren have just been let loose among the fossils.
      - I'll be down in the stores, where no call can reach me.
      - We got a kind mention on local radio.
    jobs:
      - title: Catalogue the {which} bequest
        which: [Ellery, Nakamura, Winslow]
        done: every object in the {which} bequest is catalogued
        pending: most of the {which} bequest is uncatalogued
      - title: Crate the {which} for its loan
        which: [bronze horse, sea chart, silk robe]
        done: the {which} is crated and ready to travel
        pending: the crate for the {which} is still empty
      - title: Mount the labels in the {which} gallery
        which: [Roman, textile, maritime]
        done: the labels are up in the {which} gallery
        pending: the cases in the {which} gallery have no labels
      - title: Lower the humidity in the {which}
        which: [print room, vault, attic store]
        done: the humidity in the {which} is down where it should be
        pending: the {which} is still far too humid
      - title: Narrate the audio guide in {which}
        which: [French, Mandarin, Spanish]
        done: the {which} narration for the audio guide is in the can
        pending: the audio guide has no {which} narration
      - title: Reframe the {which} portrait
        which: [admiral, merchant, bishop]
        done: the {which} portrait is in its new frame
        pending: the {which} portrait is still in its cracked frame
      - title: Value the {which} collection
        which: [coin, clock, porcelain]
        done: the valuer has put a figure on the {which} collection
        pending: the valuer hasn't looked at the {which} collection
      - title: Digitise the {which}
        which: [glass negatives, parish maps, war diaries]
        done: the last of the {which} went through the scanner
        pending: boxes of the {which} have yet to be digitised
      - title: Set moth traps in the {which}
        which: [costume store, carriage shed, taxidermy room]
        done: the moth traps are down in the {which}
        pending: there isn't one moth trap in the {which} yet
      - title: Prepare the {which} workshop
        which: [mosaic, calligraphy, fossil casting]
        done: everything is laid out for the {which} workshop
        pending: nothing is prepared for the {which} workshop
      - title: Stock the shop with {which}
        which: [postcards, tote bags, jigsaws]
        done: the shop's shelves are full of {which}
        pending: the shop has no {which} to sell
      - title: Research the provenance of the {which}
        which: [jade bowl, ivory comb, altar panel]
        done: we've established the full provenance of the {which}
        pending: the provenance of the {which} still has a gap
      - title: Empty the donation box by the {which}
        which: [entrance, cafe, cloakroom]
        done: the donation box by the {which} has been emptied
        pending: the donation box by the {which} is still stuffed full

  - name: Redhill Vineyard
    split: test
    roles: [estate manager, winemaker, cellar door manager]
    asides:
      - The starlings have discovered us.
      - My hands are purple, and so is this keyboard now.
      - No frost overnight, thank goodness.
    jobs:
      - title: Prune the {which} vines
        which: [Riesling, Pinot, Bacchus]
        done: the {which} vines are pruned to the last row
        pending: several rows of {which} are unpruned
      - title: Bottle the {which}
        which: [rosé, reserve red, dessert wine]
        done: the {which} is all in bottle
        pending: the {which} is still in the tank
      - title: Net the {which} slope
        which: [south, upper, chapel]
        done: the nets are on over the {which} slope
        pending: the {which} slope is still open to the birds
      - title: Steam the {which} barrels
        which: [French oak, chestnut, acacia]
        done: the {which} barrels have been steamed out
        pending: the {which} barrels haven't been steamed
      - title: Measure the sugar in block {which}
        which: ["6", "8", "11"]
        done: we have sugar readings for block {which}
        pending: nobody has taken sugar readings in block {which}
      - title: Dispatch the order for the {which}
        which: [wine club, hotel, delicatessen]
        done: the cases for the {which} left on the lorry
        pending: the cases for the {which} are still in the barn
      - title: Enter the {which} in the wine show
        which: [sparkling, orange wine, late harvest]
        done: our entry for the {which} has been accepted by the show
        pending: the {which} hasn't been entered in the show
      - title: Patch the irrigation by the {which}
        which: [pond, windbreak, top gate]
        done: the irrigation by the {which} has stopped leaking
        pending: the irrigation by the {which} is still spraying everywhere
      - title: Line up pickers for the {which} weekend
        which: [first, second, last]
        done: we have a full crew of pickers for the {which} weekend
        pending: we're short of pickers for the {which} weekend
      - title: Design the label for the {which}
        which: [magnum, gift box, cider]
        done: the label design for the {which} is final
        pending: the label for the {which} is only a sketch
      - title: Grease the {which}
        which: [grape press, tractor, corking machine]
        done: the {which} has been greased
        pending: the {which} hasn't seen a grease gun
      - title: Declare the duty for the {which} quarter
        which: [spring, summer, autumn]
        done: the duty for the {which} quarter has been declared
        pending: the duty declaration for the {which} quarter is outstanding
      - title: Sow clover in the {which} field
        which: [lower, mill, roadside]
        done: the clover is sown in the {which} field
        pending: the clover seed for the {which} field is still in its sacks

  - name: Radio Kestrel
    split: test
    roles: [station editor, senior producer, head of programmes]
    asides:
      - We're on air in twenty minutes, so I'm typing fast.
      - The phone-in about potholes nearly melted the switchboard.
      - Listening figures are up, and there are doughnuts.
    jobs:
      - title: Transcribe the interview with the {which}
        which: [mayor, astronaut, beekeeper]
        done: the interview with the {which} is fully transcribed
        pending: there's no transcript of the interview with the {which}
      - title: Mix episode {which} of the documentary
        which: [four, five, six]
        done: episode {which} has its final mix
        pending: episode {which} is still unmixed
      - title: Secure a guest for the {which} show
        which: [breakfast, drivetime, gardening]
        done: a guest has said yes to the {which} show
        pending: the {which} show is still without a guest
      - title: Swap the faulty fader in studio {which}
        which: ["1", "2", "3"]
        done: studio {which} has a new fader
        pending: the fader in studio {which} still crackles
      - title: Log the music played in {which}
        which: [October, November, December]
        done: all the music from {which} is logged
        pending: the music log for {which} is full of holes
      - title: Fact-check the piece on {which}
        which: [river pollution, bus fares, school meals]
        done: every claim in the piece on {which} has been verified
        pending: the piece on {which} hasn't been fact-checked
      - title: Mail the prize to the {which} winner
        which: [quiz, poetry, mystery voice]
        done: the {which} winner has received the prize
        pending: the prize for the {which} winner is still under my desk
      - title: Script the trailer for the {which}
        which: [election special, cup final, radio play]
        done: the trailer for the {which} is scripted
        pending: the trailer for the {which} has no script
      - title: Survey the signal at the {which}
        which: [showground, town hall, stadium]
        done: the engineers have measured the signal at the {which}
        pending: no one has measured the signal at the {which}
      - title: Upload the {which} podcast
        which: [history, football, books]
        done: the {which} podcast is up on the feed
        pending: the {which} podcast is missing from the feed
      - title: Charge the {which}
        which: [field recorders, radio mics, talkback packs]
        done: the {which} are fully charged
        pending: the {which} are still flat
      - title: Broadcast the correction about the {which}
        which: [hospital, by-election, ferry timetable]
        done: the correction about the {which} went out on air
        pending: the correction about the {which} hasn't aired
      - title: Accredit our reporter for the {which}
        which: [party conference, marathon, film festival]
        done: our reporter's pass for the {which} came through
        pending: our reporter has no pass for the {which}

  - name: Summit Climbing Centre
    split: test
    roles: [duty manager, head route setter, centre director]
    asides:
      - There is chalk in my coffee again.
      - The half-term crowd has arrived in force.
      - I tweaked a finger, so I'm on desk duty.
    jobs:
      - title: Reset the routes on the {which}
        which: [slab, overhang, competition wall]
        done: the {which} has a whole new set of routes
        pending: the {which} still has last season's routes
      - title: Retire the worn {which}
        which: [ropes, harnesses, quickdraws]
        done: the worn {which} have been cut up and binned
        pending: the worn {which} are still in use
      - title: Scrub the {which} holds
        which: [yellow, purple, green]
        done: the {which} holds are scrubbed and drying
        pending: the {which} holds are still caked in chalk
      - title: Restitch the mats in the {which}
        which: [bouldering cave, kids zone, training loft]
        done: the mats in the {which} are sewn up
        pending: the mats in the {which} are still split
      - title: Assess {which} as an instructor
        which: [Callum, Noor, Signe]
        done: "{which} has been through the instructor assessment"
        pending: "{which} is still waiting for an instructor assessment"
      - title: Resole the rental shoes in size {which}
        which: ["38", "41", "44"]
        done: the size {which} rental shoes are back with new soles
        pending: the size {which} rental shoes still have holes in them
      - title: Open bookings for the {which} course
        which: [beginner, lead climbing, self-rescue]
        done: people can now book the {which} course
        pending: bookings for the {which} course aren't open
      - title: Engrave the {which} trophies
        which: [junior, veteran, team]
        done: the {which} trophies are engraved
        pending: the {which} trophies are still blank
      - title: Investigate the incident on the {which}
        which: [auto belay, campus board, stairs]
        done: the investigation into the incident on the {which} is closed
        pending: we're still looking into the incident on the {which}
      - title: Freeze the membership for {which}
        which: [Mr Tran, Ms Holloway, Dr Petrov]
        done: the membership for {which} is frozen
        pending: the membership for {which} is still active and billing
      - title: Tighten the anchors on line {which}
        which: ["10", "16", "22"]
        done: the anchors on line {which} are torqued up
        pending: the anchors on line {which} haven't been tightened
      - title: Hang the {which} banner
        which: [sponsor, league, welcome]
        done: the {which} banner is hanging over the desk
        pending: the {which} banner is still rolled up
      - title: Descale the {which}
        which: [coffee machine, water fountain, shower boiler]
        done: the {which} has been descaled
        pending: the {which} is still furred up with scale

  - name: Fairhaven Airfield
    split: test
    roles: [operations officer, chief engineer, flying school manager]
    asides:
      - Fog until noon, so the students are all drinking tea.
      - We had a first solo this morning, and much cheering.
      - The skylarks are back on the infield.
    jobs:
      - title: Mow the grass beside the {which}
        which: [runway, taxiway, helipad]
        done: the grass beside the {which} is cut
        pending: the grass beside the {which} is still knee high
      - title: Weigh the {which}
        which: [glider, biplane, tow plane]
        done: the {which} has been on the scales
        pending: the {which} hasn't been weighed
      - title: Sample the fuel in the {which}
        which: [bowser, main tank, reserve drums]
        done: the fuel sample from the {which} has been drawn
        pending: no fuel sample has been drawn from the {which}
      - title: Overhaul the {which} on the trainer
        which: [propeller, carburettor, nose gear]
        done: the overhaul of the trainer's {which} is signed off
        pending: the trainer's {which} is still in pieces
      - title: Issue the notice about the {which}
        which: [parachute drop, drone trial, air display]
        done: pilots have been issued the notice about the {which}
        pending: the notice about the {which} hasn't been issued
      - title: Mark the {which} exam papers
        which: [navigation, meteorology, air law]
        done: the {which} papers are all marked
        pending: the {which} papers are lying unmarked
      - title: Seal the roof of hangar {which}
        which: ["1", "2", "4"]
        done: the roof of hangar {which} is watertight
        pending: rain is still getting into hangar {which}
      - title: Load new charts on the {which}
        which: [tower computer, school tablets, briefing screen]
        done: the new charts are loaded on the {which}
        pending: the old charts are still on the {which}
      - title: Total the landing fees for {which}
        which: [January, February, March]
        done: the landing fees for {which} are added up
        pending: nobody has added up the landing fees for {which}
      - title: Endorse the logbook for {which}
        which: [Imogen, Tariq, Wendell]
        done: the logbook for {which} has its endorsement
        pending: the logbook for {which} still lacks its endorsement
      - title: Hoist a new windsock at the {which} end
        which: [western, eastern, clubhouse]
        done: a new windsock is flying at the {which} end
        pending: the windsock at the {which} end is still in tatters
      - title: Tie down the visiting {which}
        which: [seaplane, microlight, autogyro]
        done: the visiting {which} is lashed down
        pending: the visiting {which} is standing loose on the apron
      - title: Inflate the tyres on the {which}
        which: [fire truck, tug, crew bus]
        done: the tyres on the {which} are up to pressure
        pending: the tyres on the {which} are still soft
