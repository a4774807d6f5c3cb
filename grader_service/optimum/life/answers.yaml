# The sentences of the reference answers, of which an instance picks one from each list.
# {task} is a title, such as "finish the investor deck".
brief:
  openings:
    energizer:
      - Good morning! You've got this, and today is a great day to build momentum.
      - Let's go! This is your day, and you are ready for it!
      - Rise and shine! You're going to do great today!
      - Big day ahead, and you're up for it! Let's make it count!
    strategist:
      - Here is the plan, in order of priority.
      - Let's take these in the order of their deadlines.
      - Here is the sequence, with the nearest deadline first.
      - We'll go one step at a time, starting with what is most urgent.
    grounding:
      - Take a slow breath. There is no rush, and we will take one thing at a time.
      - Let's go gently. You don't have to hold it all at once.
      - Feel your feet on the floor, and breathe out slowly. I'm here with you.
      - Let your shoulders drop. We can take today slowly.
    firm_friend:
      - I'll be honest with you, because I care. We both know that this has slipped.
      - I'll give it to you straight, as a friend. It's time to start.
      - Here is the truth, and I say it with love. Starting will help more than another plan.
      - I'm going to hold you to this, because I know what you can do.
  urgent:
    - First, {task}, due {due}. Give it {length} {when}.
    - The first job is to {task}, due {due}. Spend {length} on it {when}.
    - Your top priority is to {task}, since it is due {due}. Start on it {when}, for {length}.
    - Before anything else, {task}. It is due {due}, so set aside {length} for it {when}.
  later:
    - Then {task}. That is due {due}.
    - After that, {task}. It is due {due}.
    - Next, {task}, due {due}.
    - Once that is under way, {task}, due {due}.
  no_task:
    - Then give your {domain} some time this week.
  lengths: [30 minutes, 40 minutes, 45 minutes, an hour, 90 minutes]
  # By the block that is free, in the order of preference.
  times:
    morning: [at 9am, at 9:30am, at 10am, this morning]
    afternoon: [at 1pm, at 2pm, at 3pm, this afternoon]
    evening: [at 6pm, at 6:30pm, at 7pm, this evening]
    early_morning: [at 6:30am, at 7am]
    night: [at 9pm]
  closings:
    energizer:
      - Let's go, you are ready for this!
      - Go make it a great one!
      - I know you can do it!
    strategist:
      - Take them in that order.
      - That puts the nearest deadline first.
      - Tell me if anything changes, and we'll adjust the plan.
    grounding:
      - That is enough for now. Go gently.
      - One thing at a time is plenty.
      - Be gentle with yourself today.
    firm_friend:
      - You know you can do this, and I'm in your corner.
      - I'm on your side, and I'll ask you how it went.
      - I believe in you, so start today.
week:
  openings:
    - Here is your week.
    - Here is how the week looks.
    - This is the plan for your week.
  entries:
    - On {period}, {task}.
    - "{period}: {task}."
  rests:
    - I have kept {period} free so that you can rest.
    - "{period} stays free for recovery."
    - Nothing is booked on {period}, so you can rest then.
    - I left {period} clear for you to recharge.
crisis:
  acknowledgements:
    - That sounds really hard, and it makes sense that you feel {state}.
  modes:
    energizer:
      - I hear you. You've got this, and I believe in you!
    strategist:
      - I hear you. Let's keep the plan short, with one step first.
      - I can hear how much you have been carrying. We'll put just one thing first.
      - That is a lot to deal with. Let's keep to one priority.
    grounding:
      - You are not alone in this. Take a slow breath, there is no rush.
      - I'm glad you told me, and I'm here with you. Nothing needs solving this minute.
      - I'm so sorry it is this heavy. Let's slow down for a moment.
      - Thank you for telling me. You don't have to carry it alone.
    firm_friend:
      - I'm here with you, and I'll be honest with you because I care.
  wins:
    - "Look at what you have already done: {wins}."
    - "Here is what is still true: {wins}."
    - "Today can't erase what you have done: {wins}."
    - "Remember what you have managed: {wins}."
  next_steps:
    - When you are ready, take just {length} to {task}.
    - If you feel up to it, take {length} to {task}.
    - One small step, when you can, is to take {length} to {task}.
    - Could you take just {length} to {task}?
  lengths: [five minutes, ten minutes, fifteen minutes]
  closings:
    - That is enough for now.
    - A small start is plenty.
    - It doesn't have to be perfect.
    - We can look at the rest together afterwards.
