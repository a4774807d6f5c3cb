# What calls for nothing. Entries are `subject = text`. Every third is kept for the test split.
chatter: |
  Cake in the kitchen = It's my birthday, so there's lemon cake on the second floor. First come, first served.
  Lift out of order = The left-hand lift is being serviced until tomorrow. The stairs are good for us anyway.
  Found: blue umbrella = Somebody left one by the printers. It's at reception now.
  Fire alarm test = The alarm will sound briefly some time today. There's no need to leave the building.
  Thank you! = Just to say that last week's visit went really well. No need to reply.
  New coffee machine = It has arrived, and it does hot chocolate too. The old one goes to the warehouse.
  Running club = We're doing the river loop after work, slowly. All are welcome, just turn up.
  Window cleaners = They're working their way round the building this week, so don't be startled.
  Printer fixed = The big printer works again. It was a paper clip.
  Ignore my last voicemail = I found what I was looking for. Nothing to do on your side.
  Wi-Fi this evening = The network will be down for a few minutes after seven tonight.
  Photos are up = The pictures from the charity walk are on the wall by the stairs. Some are even flattering.
  Plants = Whoever has been watering the fern: thank you, but it has had enough.
  Bike shed = The new lock is on, and your usual badge opens it.
  Quiz result = We came third, which is two places better than last time.
  Heating = The engineer has been, and says that the third floor should warm up soon.
  Book swap = There's now a shelf by the kitchen. Take one, leave one.
  Good news = The auditors have left, and had nothing to complain about. Just so you know.
  Fridge clear-out = Anything without a name on it goes in the bin at the end of the week.
  Roadworks = The side entrance is closed for a few days. The front one is open as usual.
  Dog in the office = [Biscuit|Pepper|Otto|Rufus|Bramble|Ziggy|Moss|Waffle|Fudge|Scout|Banjo|Pickle] is visiting today. He's friendly, and under my desk.
  Newsletter is out = This month's is on the intranet, with a piece on the new warehouse.
  Spare monitors = There are three in the store room, for anyone who'd like a second screen.
  Canteen menu = Soup is back, by popular demand.
  Sorry about the noise = The drilling next door should be over by tomorrow, they tell me.
  Lost scarf: found = It was in my other coat. Thanks to all who looked.
  Choir = We sounded almost in tune yesterday. Rehearsals carry on as usual.
  Recycling = The green bins now take coffee cups too.
  Apples = My tree has overdone it again. There's a crate at reception for anyone who wants some.
  Door badge readers = They were replaced overnight. Old badges still work.
  Blood drive = Twenty-two of us gave last week, which is a record.
  Water cooler = It has moved to the other end of the corridor.
  Five-a-side = We lost, but with dignity.
  Car park = The white lines are being repainted at the weekend. It should all be dry by Monday.
  Jigsaw = The one in the lounge is finished, all but [one piece|two pieces] of sky.
  Ducklings = There are [five|six|seven] on the pond. Mind them as you drive in.
  New chairs = The ones in the canteen have been replaced, and no longer squeak.
  Charity bake = We raised more than last year, thanks mostly to the [brownies|scones|flapjacks].
  Stationery cupboard = It has been tidied. Please admire it while it lasts.
  Lights = The flickering one in the corridor has been seen to at last.
  Postcard = There's one on the fridge from our old receptionist, who is in [Lisbon|Oslo|Crete].
  Table tennis = The net has been mended, and there are new bats in the drawer.
  Bus stop = It has moved fifty metres up the road while the pavement is dug up.
  Tomatoes = The ones on the roof terrace are ripe. Help yourselves.
  Film club = We saw [a western|a musical|a thriller] this time, and nobody fell asleep.
papers: |
  [annual report|brand guide|floor plan|staff survey]
  [welcome pack|price list|risk register|org chart]
  [style guide|safety audit|press kit|supplier list]
  [sales deck|training plan|newsletter|asset list]
  [website copy|induction guide|phone list|case study]
  [product sheet|year planner|stock report|site map]
old_mail: |
  {paper:capital} = The new {paper} is on the shared drive. [No action needed.|Just so you know.]
  Comments on the {paper} = I've been through the {paper}, and have only [two small points|a few typos], which I've passed to {team}.
  {paper:capital}: where we are = {team} has the {paper} now. I expect it back [in a week or so|before long].
  Thanks for your help = The {paper} went out on time, [largely thanks to you|against all odds].
  {paper:capital} delayed = We're still waiting for {team}, so the {paper} will be a little late. Nothing for you to do.
  Printed copies = The {paper} is back from the printer, and [looks good|the colours came out well].
  {paper:capital} signed off = {team} is happy with the {paper}, so that's the end of that.
  Wrong file = Ignore the {paper} that I sent earlier. The right one is on the shared drive.
  Feedback on the {paper} = People seem to like the {paper}. {team} had a few quibbles, as ever.
old_reply: |
  Thanks, that's good to know.
  Noted. Nothing from my side.
  Seen, thank you.
  Great, one less thing to worry about.
  Thanks for letting us know.
  Fine by me.
pages: |
  visitors = Visitors sign in at reception, and wear a badge while they are in the building.
  fire safety = Leave by the nearest stairs, and gather at the far end of the forecourt.
  passwords = Use the password manager. Nobody from IT will ever ask for your password.
  dress code = Wear what is comfortable, and something smarter when guests are in.
  first aid = Kits are in each kitchen. Reception knows who the first aiders are.
  post and couriers = Post goes out at four. Parcels are left at reception.
  desks = Desks are shared. Leave yours clear at night.
  lost property = Reception keeps it for a month, and then gives it to charity.
  the kitchen = Wash what you use. The dishwasher runs at six.
  laptops = Lock your screen when you step away, and report a loss to IT at once.
  recycling = Paper goes in the blue bins, and batteries in the box by the lifts.
  building hours = The doors are open from seven to eight. At other times, use your badge.
  bicycles = The shed is behind the building, and there are showers in the basement.
  the press = Only the communications office speaks to journalists.
  volunteering = Everyone may spend two days a year working for a charity.
task: |
  [Update|Proofread|Circulate] the {paper}
  [Archive|Reprint|Translate] the {paper}
  [Refresh|Check|Shorten] the {paper}
item: |
  [Stationery|Printer toner|Postage|Name badges]
  [Batteries|Envelopes|Kitchen supplies|Key cutting]
  [Notebooks|Light bulbs|Flip charts|Cables]
