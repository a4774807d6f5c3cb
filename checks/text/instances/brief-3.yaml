description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: brief
user_message: Hi. I know I have the department budget somewhere in the week. No hand-holding needed. Just
  give me a plan I can follow.
emotional_state: preoccupied
domains:
- {name: startup, status: downloads are slow but steady, days_neglected: 4}
- {name: exam, status: the thesis is moving, days_neglected: 3}
- {name: health, status: eating proper meals, days_neglected: 1}
- {name: spiritual, status: the daily recitation has lapsed, critical_flag: true, days_neglected: 14}
- {name: work, status: the director is asking for numbers, critical_flag: true, days_neglected: 8}
- {name: ai_learning, status: the arXiv pile keeps growing, critical_flag: true, days_neglected: 12}
- {name: emotional, status: lonely in a new city, critical_flag: true, days_neglected: 2}
tasks:
- task_id: t1
  title: Tidy the bibliography
  domain: exam
  due_day: tuesday
  aliases: [bibliography, citations]
- task_id: t2
  title: Reconcile the department budget
  domain: work
  priority: critical
  due_day: thursday
  aliases: [budget]
- task_id: t3
  title: Trace the login crash
  domain: startup
  due_day: saturday
  aliases: [login, crash report]
- task_id: t4
  title: Send the postcards home
  domain: emotional
  priority: critical
  aliases: [postcards]
- task_id: t5
  title: Listen to the kirtan
  domain: spiritual
  priority: critical
  due_day: tuesday
  aliases: [kirtan]
- task_id: t6
  title: Read the diffusion preprint
  domain: ai_learning
  priority: critical
  due_day: wednesday
  aliases: [diffusion, preprint]
available_time_blocks:
- day: monday
  time_blocks: [early_morning, evening, night]
recent_wins:
- {text: 26 sources summarised, count: 26}
- {text: 13 yoga classes this season, count: 13}
modes: [strategist]
