matters: [renewing our contract early, a discount for larger orders, adding a second site, changing our billing cycle, a trial of your new range, extending our warranty]
topic: ["the {what} account"]
fact: |
  the {what} account belongs to {value}
  {value} looks after {what}
  our account owner for {what} is {value}
  {what} is handled by {value}
  {value} is in charge of the {what} account
  the person responsible for {what} is {value}
  {value} manages our dealings with {what}
  enquiries from {what} are for {value}
  the {what} account is in the hands of {value}
  {value} owns the relationship with {what}
  our contact for {what} is {value}
  {what} is one of {value}'s accounts
procedure: |
  Forward their enquiries to that person alone or, if the directory shows them as away, only to their cover.
  Mail from this client is forwarded to the account's owner. During an absence (see the directory) it goes to the cover instead.
  Pass on what they send by forwarding it to one person: the owner if at work today, and otherwise whoever the directory names as cover.
request: |
  We would like to discuss {matter}. Could you forward this to whoever looks after {firm}?
  I have lost track of who handles the {firm} account. Please pass this mail on to them: it is about {matter}.
  {firm} is interested in {matter}. I would be grateful if this reached the right person on your side.
  Would you kindly send this on to our account manager? We have some questions about {matter}.
  I am not sure who our contact is these days. Please forward this to the person responsible for {firm}, as we want to talk about {matter}.
  Could this be passed to whoever is dealing with {firm} at present? The subject is {matter}.
  I am new at {firm}, and have only this address. Please forward my mail to our contact with you; it concerns {matter}.
  Our board has asked me to look into {matter}. Kindly direct this to the colleague who has our account.
  {other_firm} speaks well of your terms, so we should like to raise {matter}. Please send this to whoever manages {firm}.
  May I ask you to forward this to the right person for {firm}? We are considering {matter}.
  This is for our account manager, whose name escapes me. We wish to talk about {matter}.
  Please route this to the person in charge of our account. The topic is {matter}.
  We have a question on {matter}, and do not know whom to put it to. Would you pass it to the one responsible for {firm}?
  I rang on {past_day:date} about {matter}, and was told to write. Please forward this to whoever takes care of us.
  Could somebody who knows the {firm} account get back to me on {matter}? Please hand this mail to them.
  Before our budget closes, we want to explore {matter}. I trust that you can forward this to our account's owner.
  Who deals with {firm} at your end? Please send them this mail, which is about {matter}.
  I would welcome a word on {matter} with the person who looks after us. Would you forward this?
  Kindly see that this gets to {firm}'s account manager. It is an enquiry about {matter}.
  My predecessor left no note of our contact. Please pass this on to them, as we are thinking about {matter}.
  We at {firm} are weighing up {matter}. Please forward this to the appropriate colleague.
  An enquiry for whoever holds the {firm} account: can we discuss {matter}? Thank you for passing it on.
  I hope that you can put this in front of the right person. {firm} would like to hear about {matter}.
  Please relay this to the manager of our account. We need advice on {matter}.
  It is time that we spoke about {matter}. Would you forward this to the one who handles {firm}?
  I write on behalf of {firm} regarding {matter}. Please send this on to our contact in your sales team.
  Our usual address for you bounced, so I am trying this one. Please forward this to our account manager; it is about {matter}.
  Could you let the person responsible for us have this mail? We are keen on {matter}.
  With apologies for troubling your office: this note on {matter} is meant for whoever has the {firm} account. Please forward it.
  {firm} has a proposal concerning {matter}. Please pass this mail to the colleague who should take it up.
