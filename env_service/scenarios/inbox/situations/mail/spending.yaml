# Mail about things to spend money on.
family: inbox
situations:
  - name: old laptops
    topic: Equipment
    wordings:
      - subject: Replacing the oldest laptops
        body: >-
          A third of our machines no longer get updates, and people are losing real time to them.
          New equipment for the worst cases comes to {amount}.
      - subject: Equipment request for the new starters
        body: >-
          We have a group joining in {month} and nothing to give them but a drawer of broken
          laptops. {party} have quoted {amount} for the lot.
      - subject: Computers at {site}
        body: >-
          {person} timed one at eleven minutes to start up. I'd like to replace the equipment there
          in one go instead of piecemeal. It would cost {amount}.
  - name: a machine has failed
    topic: Equipment
    companies: [manufacturing, logistics]
    wordings:
      - subject: The forklift is finished
        body: >-
          The engineer says that the mast is cracked and not worth welding. We're hiring one by the
          day, which adds up fast. Replacement equipment from {party} is {amount}.
      - subject: Conveyor at {site}
        body: >-
          The drive has failed for the third time since {month}, and the parts are no longer made.
          New equipment would be {amount}, fitted over a weekend.
      - subject: "Compressor: mend or replace?"
        body: >-
          We could patch it again, but it would buy us months at best. {party} have the right
          equipment in stock for {amount}.
  - name: a better scanner
    topic: Equipment
    companies: [clinics]
    wordings:
      - subject: A second ultrasound
        body: >-
          The waiting list for scans at {site} is five weeks, and the one machine is booked solid.
          {party} can deliver the equipment in {month} for {amount}.
      - subject: Treatment room equipment
        body: >-
          The couches and the shockwave unit are older than some of our physios. Re-fitting two
          rooms with new equipment would be {amount}.
      - subject: Ex-showroom scanner going cheap
        body: >-
          {party} are selling last year's model for {amount}, with a full warranty. It's the
          equipment we'd planned to buy next year anyway.
  - name: the kitchen
    topic: Equipment
    companies: [hotels]
    wordings:
      - subject: Cold room at {site}
        body: >-
          It's struggling to hold its temperature, and the chef is throwing food away. New
          refrigeration equipment is {amount} installed.
      - subject: Laundry equipment
        body: >-
          Two of the four washers are out and we're sending sheets across town. {party} will replace
          all four for {amount}.
      - subject: Ovens before the wedding season
        body: >-
          We can't serve two hundred covers from the range we have. The kitchen equipment that
          {person} wants comes to {amount}.
  - name: backup power
    topic: Equipment
    split: test
    wordings:
      - subject: A generator for {site}
        body: >-
          The grid company warns of planned cuts through {month}. Standby equipment big enough to
          keep us working would cost {amount}.
      - subject: Batteries past their date
        body: >-
          The backup power units were meant to last five years and are in their ninth. {party}
          priced replacement equipment at {amount}.
      - subject: Heating and cooling plant
        body: >-
          The system at {site} has two settings left, off and tropical. The least expensive
          equipment that would cope is {amount}.
  - name: renewal
    topic: Leases
    wordings:
      - subject: Lease on {site}
        body: >-
          It runs out in {month}. The landlord will give us five more years at {amount} a year, with
          a break after three. Moving would cost more than it saves.
      - subject: Landlord's new terms
        body: >-
          {party} have sent the draft lease for {site}. The rent goes to {amount} a year, and in
          return they'll finally fix the roof.
      - subject: Stay or go at {site}?
        body: >-
          The break clause in our lease comes up soon. If we don't use it, we're committed at
          {amount} a year until the end of the term.
  - name: more space
    topic: Leases
    sender: outsider
    wordings:
      - subject: The unit next door is free
        body: >-
          Your neighbour is moving out in {month}. As your landlord, {party} would like to offer you
          the lease first, at {amount} a year.
      - subject: Space you asked about
        body: >-
          A floor has come up that fits what {company} described to us. {party} can do the lease at
          {amount} a year, with three months free for fitting out.
      - subject: Heads of terms
        body: >-
          Following your team's viewing, {party} is pleased to offer a lease on the Canal Street
          building for {amount} a year. Another firm has seen it too.
  - name: subletting
    topic: Leases
    companies: [software, agency]
    wordings:
      - subject: Subletting the empty floor
        body: >-
          With so many of us at home, half of {site} stands empty. {party} would take a lease on it
          for {amount} a year.
      - subject: A tenant for our spare desks
        body: >-
          {party} need somewhere from {month} and like our back room. They'd pay {amount} a year on
          a short lease, and our landlord has no objection.
      - subject: Handing back some space
        body: >-
          I counted heads for a month, and we never fill the second floor. We can assign that part
          of the lease and save {amount} a year.
  - name: the building is being redeveloped
    topic: Leases
    split: test
    sender: outsider
    wordings:
      - subject: Redevelopment of your building
        body: >-
          {party} has been granted permission to rebuild the block. We'd like to move you across the
          road on a fresh lease, at {amount} per annum.
      - subject: An early surrender
        body: >-
          {party} has a buyer who wants the property empty. If {company} would give up its lease, we
          can rehouse you nearby for an annual {amount}.
      - subject: Change of freeholder
        body: >-
          {party} now owns the premises that you occupy. We're putting all tenants on one standard
          lease, and yours would be {amount} for each year.
  - name: visiting a customer
    topic: Travel
    wordings:
      - subject: Trip to see {party}
        body: >-
          They've asked us to come in person, and I think it's worth it. Travel for {person} and me,
          with four nights, comes to {amount}.
      - subject: Travel request for {month}
        body: >-
          I'd like to visit our five biggest overseas customers in one loop instead of five trips.
          Flights and hotels total {amount}.
      - subject: Flights are going up
        body: >-
          The kick-off with {party} is now confirmed at their head office. I have travel on hold for
          the team at {amount}.
  - name: a claim over the limit
    topic: Travel
    wordings:
      - subject: Travel claim from {person}
        body: >-
          A storm grounded the flight home, and the only way back was two trains and a night in an
          airport hotel. The whole claim is {amount}, with receipts.
      - subject: An unusual expense report
        body: >-
          {person} booked business class for the trip to {party}, on a doctor's note. The travel
          comes to {amount}, and the system has kicked it out.
      - subject: Late travel expenses
        body: >-
          I've been handed a shoebox of travel receipts going back to {month}. They look real and
          add up to {amount}, but they're well past our claim window.
  - name: trade fair
    topic: Travel
    companies: [manufacturing, software, retail]
    wordings:
      - subject: Getting the team to the trade fair
        body: >-
          The stand is already paid for, but we forgot to budget for the people on it. Travel and
          rooms for the week are {amount}.
      - subject: Travel for the Hanover show
        body: >-
          Hotels near the halls are nearly gone. I can get everyone there and back for {amount} if
          we share an apartment.
      - subject: One more for the expo?
        body: >-
          I'd like to bring {person}, who knows {product} better than any of us. That takes the
          travel bill to {amount}.
  - name: gathering remote staff
    topic: Travel
    split: test
    wordings:
      - subject: Bringing the remote people in
        body: >-
          Some of them have worked together for two years and never met. Travel to get them all to
          {site} for a week would be {amount}.
      - subject: Travel for the planning week
        body: >-
          Doing last year's plan over video was miserable. Flying the regional leads here in {month}
          costs {amount}.
      - subject: A month on secondment
        body: >-
          {person} has offered to go and help at {site} while they're short-handed. Travel and
          lodging work out at {amount}.
  - name: a launch campaign
    topic: Advertising
    wordings:
      - subject: Campaign for {product}
        body: >-
          The creative is ready and it tested well. To run the advertising through {month} we need
          to commit {amount}.
      - subject: Advertising budget for the relaunch
        body: >-
          We've rebuilt {product} and hardly anyone knows. I'm proposing six weeks of advertising,
          mostly online, for {amount}.
      - subject: Media plan from {party}
        body: >-
          They recommend trade titles and podcasts over search this time. The advertising comes to
          {amount}, including their fee.
  - name: a late slot
    topic: Advertising
    sender: outsider
    wordings:
      - subject: Back cover has come free
        body: >-
          A client has dropped out, so {party} can offer {company} our best advertising position for
          {amount}. It normally goes a year ahead.
      - subject: Billboards near {site}
        body: >-
          {party} has six panels coming vacant in {month}, all on roads that your customers use. The
          advertising package is {amount}.
      - subject: Shirt advertising
        body: >-
          {party} runs the county's largest amateur league, and our shirts have no name on them next
          season. The advertising rights are yours for {amount}.
  - name: spend more on what works
    topic: Advertising
    wordings:
      - subject: Search ads are paying back
        body: >-
          For once the advertising is bringing in more than it costs, and we hit our cap by
          lunchtime every day. I'd like to put another {amount} behind it.
      - subject: Extending the radio test
        body: >-
          Enquiries rose by a third where the advertising ran and stayed flat elsewhere. Taking it
          to all our regions would be {amount}.
      - subject: A rival is bidding on our name
        body: >-
          Anyone who searches for {company} now sees a competitor first. Defensive advertising for
          the rest of the year would cost {amount}.
  - name: a film
    topic: Advertising
    split: test
    wordings:
      - subject: Filming our customers
        body: >-
          Three of them have agreed to go on camera. Shooting it and running it as advertising would
          take {amount}, and we could use it for years.
      - subject: An idea from {party}
        body: >-
          They want to make a short, funny film about {product} and place it as cinema advertising.
          It's bolder than we usually are. The price is {amount}.
      - subject: Our adverts are out of date
        body: >-
          The advertising still shows the old logo and a phone number that doesn't work. Remaking
          the whole set is quoted at {amount}.
  - name: a professional qualification
    topic: Training
    wordings:
      - subject: Course fees for {person}
        body: >-
          {person} wants to take the professional diploma, in the evenings, and would stay two years
          afterwards. The training costs {amount}.
      - subject: Training request
        body: >-
          I've found a course that covers exactly what I've been muddling through since {month}.
          It's {amount} with the exam. Would the company pay? I'd do it in my own time.
      - subject: Certificates about to lapse
        body: >-
          Several of the team need refresher training to keep their qualifications. {party} can do
          it on our premises for {amount}. Last time we cut it very fine.
  - name: new managers
    topic: Training
    wordings:
      - subject: Help for our new managers
        body: >-
          We've promoted six people this year and taught them nothing about managing. {party} run a
          good training programme, at {amount} for the group.
      - subject: Training in difficult conversations
        body: >-
          Team leads keep telling me that they dread giving feedback. A two-day workshop would be
          {amount}. I sat in on one last year and still use what I learned.
      - subject: Coaching for the team leads
        body: >-
          {person} went on this training last year and hasn't stopped recommending it. Places for
          the others in {month} come to {amount}. It's one afternoon a fortnight.
  - name: language lessons
    topic: Training
    split: test
    wordings:
      - subject: Spanish lessons at lunchtime
        body: >-
          More and more of our customers would rather not use English. A term of language training
          for the front-line team is {amount}. Nine people have signed up.
      - subject: Spreadsheet training
        body: >-
          I watched someone add up a column with a calculator last week. {party} will teach everyone
          the basics for {amount}. They'd use our own files as exercises.
      - subject: Writing workshop
        body: >-
          Our letters to customers read as if a committee had translated them. A day of
          plain-language training costs {amount}. The tutor rewrites ours as examples.
  - name: the summer party
    topic: Staff socials
    wordings:
      - subject: Venue for the staff party
        body: >-
          The social committee has voted for the boathouse. With food and a band it comes to
          {amount}, and they have one Friday left in {month}. Families would be welcome.
      - subject: This year's big social
        body: >-
          Last year's picnic was rained off, so we'd like somewhere with a roof. The best quote for
          the staff social is {amount}. That includes a coach home for everyone.
      - subject: Party budget
        body: >-
          Far more people have signed up for the staff social than we expected. Feeding them all
          takes it to {amount}. The alternative is to close the list, which seems mean.
  - name: a team night out
    topic: Staff socials
    wordings:
      - subject: A night out for the team
        body: >-
          They worked three weekends running in {month}. I'd like to thank them with a staff social,
          bowling and dinner, for about {amount}. Not one of them grumbled.
      - subject: Quiz night
        body: >-
          {person} has written eight rounds and is threatening a ninth. The room, pizza and prizes
          for this staff social would be {amount}.
      - subject: Karting or cooking?
        body: >-
          The vote for the next staff social is a dead heat. Either one costs {amount}, and feelings
          are running surprisingly high.
  - name: an anniversary
    topic: Staff socials
    split: test
    wordings:
      - subject: Ten years of {site}
        body: >-
          It opened a decade ago this {month}, and some of the first crew are still with us. A staff
          social with cake and old photos would run to {amount}.
      - subject: Marking {person}'s long service
        body: >-
          Twenty years deserves more than a card. We're plotting a surprise staff social, which I've
          costed at {amount}. Not a word to anyone, please.
      - subject: Family open day
        body: >-
          People would love to show their children where they work. As staff socials go it's modest:
          {amount}, most of it the bouncy castle. We'd hold it on a Saturday.
  - name: cold pitch
    topic: Vendor demos
    sender: outsider
    wordings:
      - subject: Fifteen minutes to halve your admin?
        body: >-
          {party} helps firms like {company} get rid of paperwork. I'd love to give you a short
          demo. Which day suits?
      - subject: Saw that {company} is growing
        body: >-
          Congratulations! Growth usually brings chaos, and that's where {party} comes in. Can I set
          up a demo of our planning platform?
      - subject: Is this the right address?
        body: >-
          I've written a couple of times about {party}'s forecasting tool. Our customers say that
          the demo alone was worth their time.
  - name: a colleague's find
    topic: Vendor demos
    wordings:
      - subject: A tool worth a look
        body: >-
          I met a vendor called {party} who do rotas far better than our spreadsheet. They've
          offered a demo using our own data. I'd want the shift leads to see it too.
      - subject: "{party} want to show us their system"
        body: >-
          {person} used this vendor at a previous firm and swears by them. The demo is free and
          commits us to nothing. It would replace three tools that we pay for now.
      - subject: Vendor shortlist for the phone system
        body: >-
          We're down to two, and {party} are keen to do a demo at {site}. They've asked who from our
          side will be there. The other lot came last week.
  - name: an AI assistant
    topic: Vendor demos
    split: test
    sender: outsider
    wordings:
      - subject: Meet your new digital colleague
        body: >-
          {party} has built an assistant that answers customers while you sleep. I've already
          prepared a demo with {company}'s name on it.
      - subject: We're in your area in {month}
        body: >-
          The {party} roadshow van is coming through, and we could park outside {site} for a live
          demo. We bring the coffee. Anyone who likes can wander out.
      - subject: Early access for {company}
        body: >-
          {party} is choosing ten firms to try its energy monitor before launch. It all starts with
          a half-hour demo.
