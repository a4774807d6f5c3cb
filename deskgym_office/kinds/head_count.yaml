parties: [barbecue, picnic, regatta, concert, quiz night]
answer_subject: |
  Re: {party:capital}
  The {party}
  About the {party}
"no": |
  Sorry, I can't make the {party}.
  I'd have loved to come, but we're away then.
  Count me out this time, I'm afraid.
  I won't be there. Have fun!
  I was hoping to come with my partner, but neither of us can.
  It's a no from me, sadly.
alone: |
  I'll be there, on my own.
  Yes please, just me.
  Count me in. No guests.
  I'm coming, though my partner can't.
  Yes, I'm coming. Party of one.
  I'll join you, by myself.
with_one: |
  I'll come, and bring my partner.
  Yes from me, plus one.
  There will be two of us.
  I'm in, and so is a friend of mine.
  We'll both be there, my flatmate and I.
  Yes please, for me and my son.
with_more: |
  I'll come, with {guests} guests.
  Yes! It'll be me and {guests} others.
  Put me down, and {guests} of my family as well.
  I'm coming, and bringing {guests} friends along.
  Gladly. Besides me there'll be {guests} more.
  Yes, for myself plus {guests}.
rethink: |
  Change of plan.
  Please forget my last answer.
  Things have changed since I wrote.
subject: |
  Numbers for the {party}
  How many for the {party}?
  {party:capital}: head count
request: |
  People have been mailing you about the {party}. How many are coming, guests included? Reply with the number, and don't count me or yourself.
  The caterer wants a head count for the {party}. Go by the answers in the mail, add the guests, leave out the two of us, and reply with the figure.
  Please count up the answers to my {party} invitation: everyone who said that they're coming, and those they bring. Reply with the total, without you and me.
  How many mouths do we feed at the {party}, apart from ours? The answers are in your mail. Send me the number as a reply.
  I have to give numbers for the {party}. From the replies in the mail, how many people will come, counting their guests but neither of us? Reply with that.
  What's the turnout for the {party}? Everyone has answered by mail. I need the total with guests, not counting you or me, as a reply.
