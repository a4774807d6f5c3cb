# The sentences of the reference answers. {task} is a title, such as "finish the investor deck".
brief:
  openings:
    energizer: Good morning! You've got this, and today is a great day to build momentum.
    strategist: Here is the plan, in order of priority. We take it one step at a time.
    grounding: Take a slow breath. There is no rush, and we will take one thing at a time.
    firm_friend: I'll be honest with you, because I care. We both know that this has slipped.
  urgent: First, {task} today, starting at 9am for 90 minutes.
  later: Then {task} by {day}.
  no_task: Then give your {domain} some time this week.
  closings:
    energizer: Let's go, you are ready for this!
    strategist: That order meets every deadline, so the rest can wait.
    grounding: That is enough for now. Go gently.
    firm_friend: You know you can do this, and I'm in your corner.
week:
  opening: Here is your week, with the critical tasks placed before their deadlines.
  rest: I have kept {period} free so that you can rest.
crisis:
  acknowledgement: That sounds really hard, and it makes sense that you feel {state}.
  modes:
    energizer: You've got this, and I believe in you!
    strategist: I hear you. Here is a simple plan, in order of priority, one step at a time.
    grounding: You are not alone in this. Take a slow breath, there is no rush.
    firm_friend: I'm here with you, and I'll be honest with you because I care.
  wins: "Look at what you have already done: {wins}."
  next_step: When you are ready, take just ten minutes to {task}. Everything else can wait.
