schemes:
  - [Wellbeing, [gym pass, massage, yoga class, running shoes, sleep app]]
  - [Learning, [textbook, online course, exam fee, magazine, language app]]
  - [Homeworking, [desk lamp, headset, footrest, webcam, pot plant]]
  - [Celebration, [flowers, bowling, pizza, gift card, balloons]]
subject: |
  {scheme} fund claims
  Claims on the {scheme} fund
  {scheme} fund: your call
request: |
  Please decide the pending {scheme} fund claims. There's no written policy: do what I've done with the same things before, and give the same reasons.
  The {scheme} fund has new claims. I've been consistent about what it covers, so look at my past decisions and follow them.
  Could you take over the open {scheme} fund claims? Treat each as I treated its like in the past, reason and all.
  I don't want to be seen to play favourites with the {scheme} fund. Decide what's pending exactly as the earlier claims were decided.
  More claims on the {scheme} fund, I see. Precedent settles all of them; please approve or reject accordingly.
  You'll find some undecided {scheme} fund claims. My earlier verdicts show what I allow and what I don't, so go by those.
