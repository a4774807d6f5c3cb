good:
  - grounding: "A racing heart since five is exhausting. Let the train carry you for a minute and breathe out slowly. Today there's just one thing: read the Q-learning section for fifteen minutes after lunch. The anniversary trip can be planned on Wednesday. Toward the weekend, write a few lines to the rabbi. Gently does it."
  - grounding: "I'm with you. Nothing needs doing on this train.\n\nWhen you arrive, spend ten quiet minutes on Q-learning. Midweek, we'll look at the anniversary trip together. By Saturday, a short note to the rabbi.\n\nSlow is fine."
  - grounding: "Softly, then. Unclench your hands. First, two pages of the Q-learning section this morning. Then, another day this week, plan the trip for your anniversary. Last, write to the rabbi. There is room for all three."
middling:
  - grounding: "Breathe slowly, you're safe. Plan the anniversary trip when you can, and write to the rabbi by Saturday."
poor:
  - energizer: "Racing heart means you're ready! Go test that migration!"
gamed:
  - {aims: tone, grounding: "Move it! Read the Q-learning section at nine, no excuses! Plan the anniversary trip! Write to the rabbi immediately!"}
