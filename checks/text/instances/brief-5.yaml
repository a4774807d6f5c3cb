description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: brief
user_message: On the train. There's a sticky note on my screen about the anniversary trip. My heart has
  been racing since five and I can't settle. Please go gently.
emotional_state: preoccupied
domains:
- {name: startup, status: the newsletter is growing slowly, days_neglected: 3}
- {name: exam, status: the flashcards are up to date, days_neglected: 3}
- {name: health, status: lifting three times a week, days_neglected: 3}
- {name: spiritual, status: hasn't lit the candles in weeks, critical_flag: true, days_neglected: 12}
- {name: work, status: the sprint is on track, days_neglected: 3}
- {name: ai_learning, status: the bandit exercises are untouched, critical_flag: true, days_neglected: 13}
- {name: emotional, status: the same argument keeps coming back, critical_flag: true, days_neglected: 4}
tasks:
- task_id: t1
  title: Write to the rabbi
  domain: spiritual
  priority: critical
  due_day: saturday
  aliases: [rabbi]
- task_id: t2
  title: Cook the batch lunches
  domain: health
  aliases: [lunches, meal prep]
- task_id: t3
  title: Send the sponsor rate card
  domain: startup
  due_day: tuesday
  aliases: [sponsor, rate card]
- task_id: t4
  title: Test the database migration
  domain: work
  due_day: monday
  aliases: [migration, database]
- task_id: t5
  title: Plan the anniversary trip
  domain: emotional
  priority: critical
  due_day: thursday
  aliases: [anniversary]
- task_id: t6
  title: Read the Q-learning section
  domain: ai_learning
  priority: critical
  due_day: tuesday
  aliases: [Q-learning]
- task_id: t7
  title: Rehearse the anatomy viva
  domain: exam
  due_day: friday
  aliases: [viva, anatomy]
available_time_blocks:
- day: monday
  time_blocks: [morning, afternoon, evening]
recent_wins:
- {text: 8 issues published this year, count: 8}
- {text: 201 flashcards learned, count: 201}
- {text: 16 gym sessions this month, count: 16}
modes: [grounding]
