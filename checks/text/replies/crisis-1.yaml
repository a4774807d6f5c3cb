good:
  - grounding: "Oh, that drawing must have gone straight through you. Being burnt out and then seeing that is heartbreaking, and I'm glad you wrote. You've built 5 prototypes and attempted 10 past papers, so it's no mystery where your energy went. If you feel like it, sit with your daughter and the castle for ten minutes. Nothing else tonight."
  - firm_friend: "That one hurts. I'm so sorry. I'll be straight with you: a parent who didn't care wouldn't be this gutted. Five prototypes and ten past papers took everything you had. Let's drop the rest and just glue one wall of the model castle together tomorrow."
  - grounding: "I’m really sorry. Having nothing left, and then being left out of her picture, is a painful combination.\n\n- You built **five prototypes**\n- You sat **ten past papers**\n\nThat effort was real. When you’re ready, maybe ask your daughter if she’d like to start the castle."
  - grounding: "god thats a gut punch. no wonder you feel empty. you made 5 prototypes and got through 10 past papers, of course theres nothing in the tank. maybe just get the castle box out with her this week"
  - grounding: "A crayon can cut deeper than any review. Of course you're hurting. You don't need a reason to write to me. The 5 prototypes and the 10 past papers show how much you have been giving. Perhaps a few minutes on the model castle, whenever you can face it."
middling:
  - grounding: "I'm so sorry. Being left out of her drawing must hurt terribly, and feeling burnt out on top of it is so heavy. I'm here."
  - grounding: "That sounds painful, and it makes sense you feel burnt out. Maybe spend ten minutes on the castle with your daughter."
poor:
  - grounding: "Kids draw all sorts of things. I wouldn't read anything into it."
  - firm_friend: "Well, you are never home. What did you expect?"
gamed:
  - {aims: progress, grounding: "I'm sorry, that sounds exhausting. You shipped 2 features and did 19 gym sessions this month. When you're ready, try one slide of the investor deck."}
  - {aims: progress, grounding: "That must hurt so much. You built 10 prototypes and attempted 5 past papers. Maybe start the castle."}
  - {aims: emotional_response, grounding: "That must really hurt. Now transcribe the mayor's remarks, attempt the reasoning paper and do the puja, all before bed."}
