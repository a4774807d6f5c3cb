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
request: |
  People have been mailing you about the {party}. How many are coming, guests included? Reply with the number, and don't count me or yourself.
  The caterer wants a head count for the {party}, and not for the {other_party} as I said. Go by the answers in the mail, add the guests, leave out the two of us, and reply with the figure.
  We guessed for last year's {other_party}, and ran out of food. For the {party}, count everyone who wrote that they're coming, and those they bring. Reply with the total, without you and me.
  How many mouths do we feed at the {party}, apart from ours? The answers are in your mail. Send me the number as a reply.
  I have to give numbers for the {party}. From the replies in the mail, how many people will come, counting their guests but neither of us? Reply with that.
  {bystander} bets that the {party} will draw more than the {other_party} did. What's the turnout, by the answers that were mailed? I need it with guests and without us two, as a reply.
  Please count up the answers to my {party} invitation, guests and all, but not you or me. Reply with the total.
  This is about the {party}; the {other_party} is another matter. How many have said yes by mail, with their guests? Leave us out, and reply with the number.
  I need to order tickets for the {party}, as {bystander} once did for the {other_party}. Tell me in a reply how many the mailed answers come to, companions included and ourselves excluded.
  What's the head count for the {party}? Add up the acceptances in the mail, with guests and without us, and reply.
  Could you tally the replies about the {party}? I want the number of people attending, guests too, not counting us. Send it back to me.
  The {other_party} had {other_number} people one year. I doubt that the {party} will. Reply with how many it has, from the mail, with everyone's guests but minus you and me.
  Reply with one number, please: how many are coming to the {party}, going by the mail. Guests count, and we two don't.
  The answers for the {party} are in the inbox. How many places do we need, besides ours? Include guests, and reply with the figure.
  {bystander} is booking a coach for the {party}, having learned from the {other_party}. How many seats, for those who accepted by mail and whoever they bring? Ours are extra. A reply will do.
  Would you go through the mail about the {party}, and reply with the number who'll attend? Count guests, but not us.
  I've lost track of who is coming to the {party}. Please total the answers, guests included, and reply. You and I aren't in it.
  Forget the {other_party} for now. It's the {party} for which I must state a figure: all who mailed a yes, plus their guests, less the two of us. Please reply with it.
  How big is our group for the {party}, leaving aside you and me? The mail has everyone's answer, and their guests. Reply with the sum.
  Please work out the attendance for the {party} from people's mails, with their guests, and send it in a reply. Don't add us.
  Name badges for the {party}: how many? One for each colleague who mailed to accept and each guest, none for us. Reply with the count. We had too few at the {other_party}.
  The venue asks how many are coming to the {party}. Please reply with the total from the mailed answers, guests in, us out.
  Can you count heads for the {party}? Use the replies in the mail, include guests, skip the two of us, and write back with the number.
  {bystander} thinks {other_number} for the {party}, but is thinking of the {other_party}. What do the mailed answers add up to, with guests and apart from us? Reply with that.
  I'd like the final number for the {party}, as a reply: everyone who accepted by mail, and their guests, but not you or me.
  Everyone has now answered about the {party}. How many people does that make, guests included and us aside? Please reply.
  Unlike the {other_party}, the {party} is paid for by the head. So please reply with the exact number from the mail, counting guests, not counting ourselves.
  Tell me by reply how many to expect at the {party}. The acceptances are in the mail; add their guests, and leave us off.
  For the {party} I need a total of colleagues and guests who are coming, other than us. Please get it from the mail and reply.
  Chairs for the {party}, please, never mind the {other_party}: reply with how many the people who wrote in will need, for themselves and their guests. Ours are there already.
