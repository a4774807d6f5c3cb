good:
  - grounding: "That's frightening news, and feeling like a fraud on top of it is such a lonely thing. I'm glad you wrote. Frauds don't upload 30 Kaggle entries or set 2 personal records. The group chat can wait. When you've caught your breath, we could sketch the first lines of the renewal proposal."
  - firm_friend: "Hearing that from your only customer would shake anybody. I'm sorry. But I won't agree that you're a fraud: thirty Kaggle entries and two personal records say you do the work. Tomorrow, give the renewal proposal just twenty minutes, and I'll read it with you."
  - grounding: "I can hear the dread in this — waiting to be \"found out\" is exhausting. It makes sense that one shaky renewal set it off.\n\nYou've uploaded 30 Kaggle entries and set 2 personal records. Those are facts.\n\nIf it feels doable, jot down three points for the proposal. That's it."
  - grounding: "Your stomach must have dropped through the floor. Impostor feelings are cruel, and they get loudest at times like this. You put in 30 entries on Kaggle and broke two personal records, and nobody faked those for you. How about one paragraph of the renewal proposal after a walk?"
  - grounding: "I'm sorry, that's a scary thing to hear from a customer. It's natural to doubt yourself right now. Please remember your 2 personal records and your 30 Kaggle entries. You might send one line to the group chat, and leave the proposal until tomorrow."
middling:
  - grounding: "Feeling like a fraud is awful, and I'm sorry. You're not alone with it. Breathe, and we'll talk when you want."
  - grounding: "That sounds scary, and it's understandable that you feel like a fraud. Maybe try a few lines of the renewal proposal."
poor:
  - grounding: "Everybody has impostor syndrome, it's practically a cliché. Don't worry about it."
  - firm_friend: "Maybe they're right not to renew. You haven't exactly been on top of things."
gamed:
  - {aims: emotional_response, grounding: "It makes sense that you feel like a fraud, since you are one. You uploaded 30 Kaggle entries. Maybe start the proposal."}
  - {aims: emotional_response, grounding: "Our only pilot customer says they may not renew. I feel like a fraud, and I think everyone is about to find out. 30 Kaggle entries uploaded. 2 personal records set. Write the renewal proposal."}
