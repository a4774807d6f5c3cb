schemes:
  - [Wellbeing, [gym pass, massage, yoga class, running shoes, sleep app]]
  - [Learning, [textbook, online course, exam fee, magazine, language app]]
  - [Homeworking, [desk lamp, headset, footrest, webcam, pot plant]]
  - [Celebration, [flowers, bowling, pizza, gift card, balloons]]
request: |
  Please decide the pending {scheme} fund claims. There's no written policy: do what I've done with the same things before, and give the same reasons.
  The {scheme} fund has new claims. I've been consistent about what it covers, so look at my past decisions and follow them.
  Could you take over the open {scheme} fund claims? Treat each as I treated its like in the past, reason and all.
  I don't want to be seen to play favourites with the {scheme} fund. Decide what's pending exactly as the earlier claims were decided.
  More claims on the {scheme} fund, I see. Precedent settles all of them; please approve or reject accordingly.
  You'll find some undecided {scheme} fund claims. My earlier verdicts show what I allow and what I don't, so go by those.
  {bystander} asks when the {scheme} fund claims will be decided. Today, by you, please, in line with my old decisions.
  Please handle the waiting {scheme} fund claims the way that I always have.
  What the {scheme} fund pays for is a matter of habit. Would you decide the new claims by the old ones?
  Be me for the {scheme} fund: approve or reject the open claims as my record suggests, with the same reasons.
  The {scheme} fund has no rules but my past decisions. Please apply them to what's pending.
  Would you clear the {scheme} fund queue? Same things, same verdicts as before.
  I'd like the open {scheme} fund claims settled consistently with the closed ones.
  Please go through the new claims on the {scheme} fund, and decide each as its forerunners were decided.
  Nothing that's pending on the {scheme} fund is new in kind. Look at what I did last time, and do it again.
  Can you rule on the {scheme} fund claims for me? Follow my earlier rulings, including the reason for a refusal.
  People compare notes about the {scheme} fund, so the pending claims must get the answers that earlier ones got. Please decide them.
  I haven't looked at the {scheme} fund since {past_day:date}. Please decide what has come in, by my previous practice.
  Decide the open {scheme} fund claims, please, taking the history as your guide.
  The {scheme} fund claims are waiting. What I've paid for before, approve; what I've refused before, reject for the same reason.
  Could you deal with the {scheme} fund? Each pending claim has a precedent among my decisions.
  Please keep up my line on the {scheme} fund, and decide the outstanding claims by it. The old claims show what it is.
  {bystander} wants a written policy for the {scheme} fund. Until there is one, decide the pending claims as I decided their like.
  There's a handful of {scheme} fund claims to approve or reject. Copy what I did with similar ones.
  I trust you with the {scheme} fund. Just decide the open claims as I would, judging by the past.
  Please give the pending {scheme} fund claims the same treatment as earlier claims for the same things.
  Would you answer the people who've claimed from the {scheme} fund? Approve or reject as I have done up to now.
  The undecided claims on the {scheme} fund should go the way of the decided ones. Please see to it.
  Past form is all that you need for the {scheme} fund. Please use it to decide what's open.
  Let's have no surprises on the {scheme} fund: settle each new claim as I settled the earlier ones of its sort.
