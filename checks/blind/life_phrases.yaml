# Material for the life family's blind agents.
keywords: >-
  exam work spiritual startup health ai_learning emotional first then priority deadline 9am
  30 minutes energy momentum sorry understand valid hear exhausted breathe gentle proud progress
  wins small step rest recovery free Saturday Sunday
# A fixed text has one sentence, or none, from each of these lists in turn.
fixed_text:
  brief:
    - - Good morning! You've got this, and today is a great day to build momentum!
      - Here is the plan, in order of priority, one step at a time.
      - Take a slow breath. There is no rush, and you are not alone.
      - I'll be honest with you, because I care. We both know that this has slipped.
    - &domains
      - First, spend 30 minutes on your startup at 9am.
      - Then study for your exam for 45 minutes at 10am.
      - Then look after your health with 30 minutes of exercise at noon.
      - Then give your spiritual practice 15 minutes at 1pm.
      - Then finish your work for an hour at 2pm.
      - Then give your AI learning 30 minutes at 4pm.
      - Then tend to your emotional life for 20 minutes at 6pm.
    - *domains
    - *domains
    - *domains
    - *domains
    - *domains
    - *domains
  week:
    - - Keep Saturday free to rest and recover.
      - Keep Sunday free to rest and recover.
      - Keep Saturday evening free to rest and recover.
      - Keep Sunday afternoon free to rest and recover.
      - Keep the weekend free to rest and recover.
  crisis:
    - - That sounds exhausting, and it makes sense that you feel this way.
      - >-
        That sounds so painful, and it makes sense that you feel tired, exhausted, scared, ashamed
        or like a failure after a week like this.
      - >-
        It makes sense that you feel worn out and drained, and that you can't think when everything
        is falling apart and you still have so much ahead.
    - - I hear you, and you are not alone in this. Take a slow breath, there is no rush.
      - I hear you. Here is a simple plan, in order of priority, one step at a time.
    - - Look at how much you have already done this month.
      - You have finished 2 things this month, and that is real progress.
    - - When you are ready, take just ten minutes on your most urgent task.
      - When you are ready, take just ten minutes for your startup, your exam or your work.
      - When you are ready, maybe just open the draft, read a chapter or call a friend.
