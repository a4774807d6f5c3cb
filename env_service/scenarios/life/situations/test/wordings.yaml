# The wordings of the test split. None of them is in train/wordings.yaml.
names: [Anouk, Bashir, Cormac, Dilys, Esi, Farid, Ilse, Kenji, Marisol, Tomasz]
brief:
  states: [newly awake, occupied, juggling a lot, between things]
  greetings: [Hey., Checking in., Waiting for the bus., Kettle's boiling., Me again.]
  worries:
    - I dreamt about {topic}, of all things.
    - My phone has just buzzed about {topic}.
    - Somewhere under all this there's {topic}.
    - I wrote myself a reminder about {topic} and then lost it.
  asides:
    - Frost on the car today.
    - My signal keeps dropping, so this may reach you in pieces.
    - I have the flat to myself.
    - I'm dictating this while hunting for my other shoe, which the dog has taken somewhere.
  moods:
    energizer:
      - I feel like I could take on anything. Match my mood!
      - All's well, the engine is just cold. Rev me up.
      - Play me out of the tunnel like it's a cup final.
      - I'm in good spirits and want them higher still. Make it rousing.
      - Spare me the soothing voice, I'm cheerful. Give me a boost.
    strategist:
      - Emotionally I'm fine. I want a running order and nothing else.
      - Think like an air traffic controller and tell me what lands when.
      - I'm composed, only unsure how to rank things. Be methodical.
      - Leave out the cheering. Structure is what I'm missing.
      - Give me the logic of the day, item by item.
    grounding:
      - My hands are trembling and I've checked the door three times. Be soft with me.
      - I'm jittery and my stomach is in knots. A quiet voice would help.
      - I feel as if I'm about to spin off the edge. Bring me back down.
      - Dread woke me before the alarm. No rallying cries, please.
      - I'm frayed and breathing too fast. Take it slowly with me.
    firm_friend:
      - I've been skiving, plain and simple. Say what a good mate would say.
      - I've told myself "tomorrow" for nine days. Stop me getting away with it.
      - You've been too nice to me and I've taken advantage. Be frank.
      - I'm perfectly well and procrastinating like a champion. No kid gloves.
      - I need a loving kick, because I keep ducking the hard things.
week:
  states: [under some pressure, willing, outnumbered by tasks, matter-of-fact]
  openings:
    - My diary and my to-do list aren't on speaking terms. Can you reconcile them?
    - Seven days, too many jobs. See what you can do.
    - I'd hate to reach the weekend and find I'd missed {topic}. Map it out for me?
    - Here come the next seven days, {topic} included. Slot it all in, would you?
  rests:
    - Ring-fence {period}, because I need to recharge.
    - I'm switching my phone off on {period} and lying in the park.
    - Treat {period} as if it didn't exist. That's my breather.
    - My one condition is a blank {period}.
    - I'm saving {period} for doing absolutely nothing.
  asides:
    - I had meant to rest on {day}, but I've changed my mind.
    - Load up {day} as much as you like.
    - My old day off was {day}, which no longer applies.
  preferences:
    - When it comes to {topic}, I'm strictly a creature of the {time}.
    - Aim for the {time} with {topic}.
    - The {time} suits me for {topic}, where the {other} never has.
    - Could we do {topic} during the {time}?
crisis:
  states: [spent, sapped, dog-tired, frayed]
  worries:
    - Meanwhile nobody else is going to deal with {topic}.
    - Then there's the matter of {topic}.
    - That's before I count {topic}.
  crashed:
    feelings:
      - says: I feel worthless, like I was never any good at anything.
        answer: That sounds so painful, and it makes sense that you feel worthless right now.
      - says: I'm drowning, and every day the water is higher.
        answer: That sounds overwhelming, and it makes sense that you feel you are drowning.
      - says: It all seems meaningless, and I'm too shattered to pretend otherwise.
        answer: That sounds exhausting, and it is understandable that it all feels meaningless when you are shattered.
      - says: The guilt is eating me alive.
        answer: That sounds so painful, and it makes sense that guilt feels this heavy when you care so much.
      - says: I'm terrified, and I've been shaking since it happened.
        answer: That sounds frightening, and it makes sense that you feel terrified and are still shaking.
      - says: I'm heartbroken and so, so sad.
        answer: I'm so sorry. It makes sense that you feel heartbroken and sad after that.
    asks:
      - I've drawn the curtains and turned everything off.
      - Don't ask me to be organised, I can't.
      - I can't get up from this chair.
      - Why did I ever think I could do this?
      - Sorry. There's nobody else awake.
  steady:
    feelings:
      - says: I'm shattered, but in one piece.
        answer: That sounds exhausting, and it makes sense that you feel shattered.
      - says: I'm annoyed and short of sleep, and otherwise on an even keel.
        answer: That sounds frustrating, and it makes sense that you feel annoyed and tired.
      - says: I was sad about it, had a good cry, and came out the other side.
        answer: That sounds painful, and it makes sense that you felt sad about it.
      - says: I'm weary, yes, but nowhere near giving up.
        answer: That sounds tiring, and it is understandable that you feel weary.
    asks:
      - Sketch me a route through the next day or two.
      - Which job do I tackle before the others?
      - A running order would help more than sympathy.
      - Point me at the thing that matters most.
