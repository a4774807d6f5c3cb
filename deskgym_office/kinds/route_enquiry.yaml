matters: [renewing our contract early, a discount for larger orders, adding a second site, changing our billing cycle, a trial of your new range, extending our warranty]
topic: ["the {what} account"]
fact: |
  the {what} account belongs to {value}
  {value} looks after {what}
  our account owner for {what} is {value}
  {what} is handled by {value}
  {value} is in charge of the {what} account
  the person responsible for {what} is {value}
procedure: |
  Forward their enquiries to that person alone or, if the directory shows them as away, only to their cover.
  Mail from this client is forwarded to the account's owner. During an absence (see the directory) it goes to the cover instead.
  Pass on what they send by forwarding it to one person: the owner if at work today, and otherwise whoever the directory names as cover.
subject: |
  Enquiry from {firm}
  Who should I talk to?
  A question for our account manager
request: |
  We would like to discuss {matter}. Could you forward this to whoever looks after {firm}?
  I have lost track of who handles the {firm} account. Please pass this mail on to them: it is about {matter}.
  {firm} is interested in {matter}. I would be grateful if this reached the right person on your side.
  Would you kindly send this on to our account manager? We have some questions about {matter}.
  I am not sure who our contact is these days. Please forward this to the person responsible for {firm}, as we want to talk about {matter}.
  Could this be passed to whoever is dealing with {firm} at present? The subject is {matter}.
