# Mail about customers and suppliers.
family: inbox
situations:
  - name: billed twice
    topic: Refunds
    wordings:
      - subject: "{party} was charged twice"
        body: >-
          A billing run went through twice at the end of {month} and took the same payment from
          {party} both times. They've spotted it and want a refund of {amount}. The mistake is
          clearly ours.
      - subject: Refund for a duplicate payment
        body: >-
          {person} was reconciling the bank feed and found that {party} paid one bill twice. We owe
          them {amount}. They haven't noticed yet, but I'd rather send the refund before they do.
      - subject: "Double billing: {amount} to go back"
        body: >-
          When we moved {party} to the new billing system, nobody switched off the old one. Putting
          it right means a refund of {amount}, and I can't release that on my own.
  - name: not what was promised
    topic: Refunds
    sender: outsider
    wordings:
      - subject: Request for a refund
        body: >-
          We bought {product} in {month} on the understanding that it would cover all our branches.
          It covers one. {party} would like the {amount} we paid refunded in full.
      - subject: This isn't what we were sold
        body: >-
          I have now read your proposal three times, and what {party} received doesn't match it. I
          don't want a replacement or a credit note. I'd like a refund of {amount}.
      - subject: Our money back, please
        body: >-
          We've given {product} a fair try at {party}, and it hasn't done what your team said it
          would. Under your guarantee we're due a refund, which I make {amount}.
  - name: damaged in transit
    topic: Refunds
    companies: [retail, logistics, manufacturing]
    wordings:
      - subject: Damaged pallets at {party}
        body: >-
          The load for {party} arrived soaked; the trailer roof had a split in it. Their photos are
          hard to argue with. They're asking for a refund of {amount}.
      - subject: Refund on a crushed delivery
        body: >-
          Someone at {site} stacked a heavy crate on top of the {party} order, and half of it is
          scrap. The refund would be {amount}. We may get some back from the insurer.
      - subject: "{party} rejected the shipment"
        body: >-
          The driver came back with the whole consignment, since {party} found the cartons torn
          open. They've bought elsewhere in the meantime and want {amount} refunded.
  - name: prepaid and unused
    topic: Refunds
    split: test
    sender: outsider
    wordings:
      - subject: Unused balance on our account
        body: >-
          {party} paid for a year in advance, and then closed the division that was using it. Your
          statement shows {amount} sitting there untouched. Could that be refunded to us?
      - subject: Refund of our deposit
        body: >-
          The project for which we reserved {product} has lost its funding. Your terms say the
          deposit is refundable with notice, so I'm writing for {party} to ask for the {amount}.
      - subject: Credit we'll never use
        body: >-
          Our auditors have pointed out that {company} is holding {amount} of ours from an order
          that never went ahead. {party} would prefer a refund to carrying it forward.
  - name: closing a deal
    topic: Discounts
    wordings:
      - subject: "{party} will sign at {amount} off"
        body: >-
          I've had {party} at the finish line for three weeks. Their buyer says a discount of
          {amount} on {product} gets it signed this quarter. The margin still works, just.
      - subject: Discount to close {party}
        body: >-
          It's down to us and one rival for {party}, and the rival is cheaper. I think a {amount}
          discount wins it. I haven't promised anything.
      - subject: Can we move on price?
        body: >-
          {party} love {product}, but their budget was fixed in {month}. To fit inside it we'd have
          to give a discount of {amount}. They'd make a very good reference.
  - name: volume order
    topic: Discounts
    sender: outsider
    wordings:
      - subject: Pricing for a larger order
        body: >-
          {party} is thinking of tripling what it buys from you next year. At that volume we'd
          expect a discount of {amount}. Is that something {company} would consider?
      - subject: Volume discount
        body: >-
          We're bringing all our regions under one agreement, and I'd like it to be with you. My
          board has told me to get a {amount} discount in return for the whole of {party}'s
          business.
      - subject: Three years, if the price is right
        body: >-
          {party} is ready to commit to {product} for three years instead of one. For that certainty
          we're looking for a discount of {amount} on your list price.
  - name: filling a quiet month
    topic: Discounts
    companies: [hotels, retail, clinics]
    wordings:
      - subject: Filling the gap in {month}
        body: >-
          Bookings at {site} for {month} are the thinnest I've seen. I'd like to offer past
          customers a {amount} discount for those four weeks only.
      - subject: A short promotion
        body: >-
          We have people standing idle midweek at {site}. A discount of {amount} from Tuesday to
          Thursday should bring people in without hurting the weekends.
      - subject: Discount for the reopening
        body: >-
          When {site} reopens after the refit, I want a reason for people to come back. {person} has
          modelled a {amount} discount for the first fortnight, and it roughly breaks even.
  - name: a promise made by someone who left
    topic: Discounts
    split: test
    wordings:
      - subject: A price we apparently promised
        body: >-
          {party} have produced an email from a former rep of ours that offers them a discount of
          {amount} for life. It was never approved, but it is in writing.
      - subject: Do we honour this discount?
        body: >-
          While tidying old accounts I found a side letter giving {party} {amount} off {product}.
          They'd like it applied to their next order. Nobody here remembers it.
      - subject: Handshake deal with {party}
        body: >-
          Their director says that a {amount} discount was agreed over dinner in {month}. There's
          nothing on file, though {person} was there and thinks it may be true.
  - name: lost to a rival
    topic: Cancellations
    wordings:
      - subject: "{party} may be leaving us"
        body: >-
          My contact at {party} tipped me off that they've been trialling a competitor and plan to
          cancel. The account is worth {amount} a year. I don't think it's lost yet.
      - subject: Cancellation notice from {party}
        body: >-
          It came in overnight, two lines and no reason. That's {amount} a year. I gather a rival
          has been camped in their office since {month}.
      - subject: "At risk: {amount} a year"
        body: >-
          {party} asked us how to export their records and what the notice period is for cancelling.
          I've seen this before, and it never ends well if we sit still.
  - name: budget cuts
    topic: Cancellations
    sender: outsider
    wordings:
      - subject: Ending our agreement
        body: >-
          I'm sorry to write this. {party} has been told to cut costs across the board, and we
          intend to cancel our {amount} contract with you. It's no reflection on your team.
      - subject: Notice of cancellation
        body: >-
          Our new finance director is reviewing everything that {party} spends. Unless I can make a
          better case, {product} will be cancelled, all {amount} of it.
      - subject: We may have to cancel
        body: >-
          We've had a hard year at {party}, and the {amount} we pay you is one of the few lines I
          control. Before I cancel, I wanted to see whether there's another way.
  - name: a big booking falls through
    topic: Cancellations
    companies: [hotels, agency, logistics]
    wordings:
      - subject: "{party} are pulling their {month} booking"
        body: >-
          They've merged with another firm and want to cancel everything they had reserved with us,
          {amount} in all. We turned other work away to hold those dates.
      - subject: A hole in {month}
        body: >-
          {party} rang to say that their launch is off and they mean to cancel. We had {amount} in
          the forecast for it, and people already assigned.
      - subject: Late cancellation by {party}
        body: >-
          They're trying to walk away from a confirmed booking worth {amount}. The terms let us
          charge half, but they've been with us for years.
  - name: our champion has gone
    topic: Cancellations
    split: test
    wordings:
      - subject: New boss at {party}
        body: >-
          The director who brought us in has retired, and her successor wants to cancel and start
          again with people he knows. It would cost us {amount} annually.
      - subject: Nobody at {party} knows us any more
        body: >-
          After their reshuffle all three of our contacts are gone. An automated message now says
          that our {amount} agreement is marked for cancellation.
      - subject: "{party} has a new owner"
        body: >-
          The parent company has its own arrangements for everything, and has told {party} to cancel
          ours. The local team would like to stay. There's {amount} riding on it.
  - name: rude treatment
    topic: Complaints
    sender: outsider
    wordings:
      - subject: A complaint about how we were treated
        body: >-
          I rang {company} on Tuesday with a simple question and was laughed at, then cut off.
          {party} has been your customer for six years. I thought you should know.
      - subject: Formal complaint
        body: >-
          One of your managers at {site} spoke to a junior colleague of mine in a way that left her
          in tears. At {party} we wouldn't put up with that, and I hope you won't.
      - subject: Not the service we're used to
        body: >-
          I don't often make a complaint, but the last three people I dealt with at {company} were
          curt to the point of rudeness. Others at {party} say the same.
  - name: missed dates
    topic: Complaints
    wordings:
      - subject: "{party} have lodged a complaint"
        body: >-
          We've missed the agreed date for {party} four times since {month}. Their operations
          director has now sent a two-page complaint, and frankly all of it is fair.
      - subject: Third complaint from the same customer
        body: >-
          {party} again, and lateness again. Each time we've apologised and promised a fix. They say
          they're tired of apologies and want to know what will change.
      - subject: Escalated complaint about delays
        body: >-
          {person} has done what's possible, but {party} won't accept that the delays on {product}
          were a one-off. They've asked for the complaint to go higher.
  - name: long waits at the front desk
    topic: Complaints
    companies: [clinics, hotels, retail]
    sender: outsider
    wordings:
      - subject: Kept waiting, again
        body: >-
          {party} sends a lot of people to {site}, and they keep coming back with the same
          complaint: nearly an hour at the front desk with no explanation.
      - subject: Complaint about {site}
        body: >-
          Two of our directors had bookings last week and found nobody at reception. One gave up and
          left. I recommended you to {party}, so this is embarrassing for me.
      - subject: Queues at {site}
        body: >-
          I'm passing on a complaint from a dozen of my colleagues at {party}. The service is good
          once they get it, but the queue now goes out of the door.
  - name: not accessible
    topic: Complaints
    split: test
    sender: outsider
    wordings:
      - subject: "Complaint: no way in for a wheelchair"
        body: >-
          A colleague from {party} came to {site} and had to be carried up the steps, as the ramp
          was blocked by bins. She was gracious about it. I am less so.
      - subject: Your documents can't be read aloud
        body: >-
          Our head of purchasing at {party} is blind, and nothing that {company} sends works with
          his screen reader. We've asked twice. Please treat this as a complaint.
      - subject: Accessibility complaint
        body: >-
          The only way to reach your team is by telephone, and two of us at {party} are deaf. We
          raised it in {month} and were told, remarkably, to ring back.
  - name: gone silent
    topic: Overdue invoices
    wordings:
      - subject: "{party} still haven't paid"
        body: >-
          Their invoice for {amount} has been overdue since {month}. Three reminders have gone
          unanswered, and their accounts line rings out. The next step would be to stop work.
      - subject: "Overdue: {amount}"
        body: >-
          {party} keep telling us that the payment is in the next run, and it never is. It's now the
          oldest overdue invoice on our books.
      - subject: Time to call in collectors?
        body: >-
          I've tried everything polite with {party}. The overdue balance is {amount}, and they've
          just placed another order as though nothing were wrong.
  - name: asks for time
    topic: Overdue invoices
    sender: outsider
    wordings:
      - subject: Our overdue balance
        body: >-
          I know that {party} owes you {amount} and that it's overdue. Our own largest customer has
          paid us late. Could we clear the invoice in three instalments?
      - subject: A request for more time
        body: >-
          I'd rather tell you straight than dodge your reminders. We can't settle the overdue
          invoice for {amount} until {month}. {party} has never missed one before.
      - subject: Payment plan proposal
        body: >-
          A flood closed our main site, and the insurers are slow. {party} can pay a third of the
          overdue {amount} now and the rest over the quarter, if you'll bear with us.
  - name: no purchase order
    topic: Overdue invoices
    companies: [agency, software, manufacturing]
    wordings:
      - subject: Stuck invoice at {party}
        body: >-
          We did extra work for {party} on a verbal go-ahead, and their system won't pay without an
          order number. So {amount} is overdue and nobody there will own it.
      - subject: Overdue for want of a form
        body: >-
          {party} agree that they owe us {amount}. But the invoice names their old company, their
          portal rejects it, and they say that a new one restarts the clock.
      - subject: "{party} and the missing order number"
        body: >-
          The work was signed off in {month}, yet the invoice for {amount} is badly overdue because
          their order had expired. They suggest we write off part of it.
  - name: customer near insolvency
    topic: Overdue invoices
    split: test
    wordings:
      - subject: Worrying signs at {party}
        body: >-
          Their credit rating was cut last week and two directors have stepped down. We have
          {amount} of overdue invoices with them, and I'd like to be near the front of the queue.
      - subject: "{party} have called in administrators"
        body: >-
          I saw the notice this morning. Our overdue invoices come to {amount}. We can file as a
          creditor or take the early settlement they're floating.
      - subject: Bounced payment
        body: >-
          The transfer that {party} finally sent has been returned by their bank. That puts {amount}
          back on the overdue list, and I hear we aren't the only ones.
  - name: renewal at a higher price
    topic: Suppliers
    wordings:
      - subject: "{party} renewal"
        body: >-
          Our supplier agreement with {party} is up at the end of {month}. They've quoted {amount}
          for another year, which is more than last time but below the other two quotes.
      - subject: Supplier contract rolls over soon
        body: >-
          If we do nothing, {party} renews automatically at {amount}. They've been a decent
          supplier, but this is our one chance to reopen the terms.
      - subject: New terms from {party}
        body: >-
          They're blaming energy costs, like every supplier we have. The new contract would be
          {amount}. I've pushed back twice and I think that's their floor.
  - name: switching
    topic: Suppliers
    wordings:
      - subject: Proposal to change supplier
        body: >-
          After one mistake too many, I'd like to move the cleaning and maintenance at {site} to
          {party}. Their bid is {amount}, and their references were glowing.
      - subject: Tender result
        body: >-
          Five firms bid, and {party} came top on both quality and price. Making them our supplier
          means a contract for {amount}, starting in {month}.
      - subject: A second supplier, just in case
        body: >-
          We depend on one firm for nearly everything at {site}, and it makes me nervous. {party}
          will act as a backup supplier for a commitment of {amount}.
  - name: shortage
    topic: Suppliers
    companies: [manufacturing, retail, clinics, hotels]
    sender: outsider
    wordings:
      - subject: Reserving your allocation
        body: >-
          As your supplier I want to warn you that stock will be short from {month}. {party} can
          ring-fence your share against a firm order of {amount}.
      - subject: Shortage ahead
        body: >-
          One of our factories is shutting for repairs. {party} is offering long-standing customers
          first call, and as your supplier we'd need an advance order of {amount} to hold it.
      - subject: Last run of the line you buy
        body: >-
          {party} is discontinuing it, and I know that you have no other supplier. We can do one
          final batch to see you through, for {amount}.
  - name: dubious subcontractor
    topic: Suppliers
    split: test
    wordings:
      - subject: Questions about {party}
        body: >-
          A routine check shows that this supplier has been farming our work out to a firm we've
          never vetted. We're about to place another {amount} with them.
      - subject: Supplier failed our ethics review
        body: >-
          {party} couldn't show us pay records for their night shift. They promise to fix it by
          {month}. Our next order, for {amount}, is on hold meanwhile.
      - subject: Undeclared family link
        body: >-
          It turns out that {party}, our supplier on a {amount} contract, is run by {person}'s
          brother-in-law. The price looks fair, but it should have been disclosed.
