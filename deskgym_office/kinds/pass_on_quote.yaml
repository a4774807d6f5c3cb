works: [new carpets, roof repairs, air conditioning, office chairs, solar panels, security cameras, repainting]
quote_subject: |
  Quote: {work}
  Your enquiry about {work}
  {work:capital}
quote: |
  We are pleased to quote {price:money} for the {work}, with everything included.
  Our price for the {work} is {price:money}. We look forward to hearing from you.
  Further to our visit, we can offer the {work} at {price:money}, all in.
  Having done our sums, we come to {price:money} for the {work}, with delivery.
  Thank you for asking us. For the {work} we would charge {price:money}.
  You asked what the {work} would cost. Our offer is {price:money} in total.
revised: |
  Please disregard our earlier price for the {work}. It is {price:money}.
  We now quote {price:money} for the {work}. This replaces our first offer.
  Our previous figure for the {work} is withdrawn, in favour of {price:money}.
  We have measured again, and the {work} will be {price:money} instead.
  A new price for the {work}, in place of the old one: {price:money} in all.
  Our costs have changed, so the offer for the {work} is now {price:money}.
reminder: |
  I am on hand if you have any questions about the {work}. No need to answer.
  Thank you for your interest in the {work}. It was good to talk to you all.
  For your information, our brochure on {work} went into the post today.
  We did a similar job of {work} nearby, and you are welcome to go and see it.
  Our surveyor enjoyed looking into the {work}, and sends his regards.
  Should you go ahead with the {work}, we could start within a few weeks.
request: |
  {firm} quoted us for the {work} a while ago. Please forward the mail with their price to {who}, and no others.
  Could you dig out the quote for the {work} from {firm}, and forward it to {who}? {bystander} has seen it already.
  {bystander} is dealing with the {other_work}, and {who} with the {work}. Forward the latter the one mail that has {firm}'s offer for their job.
  Somewhere in the mail is what {firm} would charge for the {work}. Send that mail on to {who}.
  Please let {who} see what {firm} wants for the {work}, never mind the {other_work}. Forward only the mail with the price.
  {who} has {other_firm}'s figure for the {work}, and lacks {firm}'s. Could you forward the original? One mail only.
  Please forward {firm}'s quote for the {work} to {who}.
  It's {who}, not {bystander}, who needs {firm}'s price for the {work}. Would you forward the mail that gives it?
  The {other_work} can wait. What {who} is after is the offer that {firm} made for the {work}; please pass that mail along.
  {who} is comparing prices for the {work}. Forward the mail with {firm}'s offer, please.
  Would you send {who} the mail in which {firm} prices the {work}? I asked {bystander}, who couldn't find it.
  We've dropped {other_firm}, which leaves {firm} for the {work}. Their quote should reach {who}, as a forward of the mail itself.
  Can you find {firm}'s offer for the {work}, and forward it to {who}? Nothing else from them is needed.
  {who} has to budget for the {work}. Please forward what {firm} quoted.
  {firm} bid for both the {other_work} and the {work}. Only the second concerns {who}, who should get that mail forwarded.
  I told {who} that you'd forward the quote from {firm} for the {work}. Would you?
  Please pass {firm}'s price for the {work} to {who}, by forwarding their mail. {other_firm} never answered.
  {bystander} has handed the {work} over to {who}, who now wants to know what {firm} is asking. Forward the relevant mail, please.
  Forward to {who}, please: the quote for the {work} that {firm} sent us.
  {who} can't order the {work} without {firm}'s quote. Could you forward that one mail?
  Rather than tell {bystander} the figure, let {who} have {firm}'s own mail with their price for the {work}. The one on the {other_work} stays here.
  Would you look out the price that {firm} gave for the {work}? The mail should be forwarded to {who}.
  There's a quote from {firm} for the {work} in our mail. {who} needs it forwarded.
  I keep saying {other_firm} when I mean {firm}. Theirs is the offer for the {work} that {who} is waiting for; please send the mail on.
  Please get {firm}'s quote for the {work} over to {who}. Just forward the mail.
  {who} asked me what {firm} charges for the {work}. Please answer by forwarding the quote.
  For the meeting with {bystander}, {who} must have in writing what the {work} would cost from {firm}. Forward that mail, and none about the {other_work}.
  Could you forward to {who} the mail that has {firm}'s figure for the {work}?
  The {work}: {firm} has made an offer, and {who} should see it. Please forward it.
  Now that the {other_work} business is with {bystander}, I'd like {who} to study {firm}'s bid for the {work}. Would you forward it?
retraction: |
  Please ignore our second price for the {work}. The first one stands.
  Our last mail on the {work} was sent in error. The original offer holds.
  We take back the revision for the {work}, and will honour our first quote.
