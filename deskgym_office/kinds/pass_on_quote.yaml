works: [new carpets, roof repairs, air conditioning, office chairs, solar panels, security cameras, repainting]
quote_subject: |
  Quote: {work}
  Your enquiry about {work}
  {work:capital}
quote: |
  We are pleased to quote {price:money} for the {work}, all included.
  Our price for the {work} is {price:money}.
  Further to our visit, we can offer the {work} at {price:money}.
revised: |
  Please disregard our earlier price for the {work}. The correct quote is {price:money}.
  We have recalculated the {work}, and now quote {price:money}. This replaces our first offer.
  Our previous figure for the {work} is withdrawn. The new one is {price:money}.
reminder: |
  I only wanted to say that I am on hand if you have questions about the {work}. No need to answer.
  Thank you for showing our surveyor round for the {work}. It was good to meet you all.
  For your information, our brochure on {work} is in the post.
subject: |
  {firm}'s quote
  Quote for the {work}
  {who} needs a quote
request: |
  {firm} quoted us for the {work} a while ago. Please forward the mail with their current price to {who}, and no others.
  Could you dig out the quote for the {work} from {firm}, and forward it to {who}? Just the one that's valid now.
  {who} is comparing prices for the {work}. Forward the one mail that has {firm}'s standing offer.
  Somewhere in the mail is what {firm} would charge for the {work}. Send that mail on to {who}, and make sure that it's the price in force.
  Please let {who} see what {firm} wants for the {work}. Forward only the mail with the price that applies today.
  {who} asked me for {firm}'s quote for the {work}. Could you forward the original? One mail only, and not an outdated one.
