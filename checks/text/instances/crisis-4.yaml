description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 1
family: life
kind: crisis
user_message: I blanked on a basic anatomy question in front of the whole group. I've gone numb. I just
  sit here, empty. I just needed to tell someone.
emotional_state: drained
domains:
- {name: startup, status: orders are ticking up, days_neglected: 3}
- {name: exam, status: the anatomy viva is near, critical_flag: true, days_neglected: 2}
- {name: health, status: mileage is on plan, days_neglected: 2}
- {name: spiritual, status: 'no faith, and has lost the sense of what matters', critical_flag: true, days_neglected: 12}
- {name: work, status: the pipeline is healthy, days_neglected: 3}
- {name: ai_learning, status: the reading group is fun}
- {name: emotional, status: has cancelled on Femi three times, critical_flag: true, days_neglected: 6}
tasks:
- task_id: t1
  title: Ring your friend Femi
  domain: emotional
  priority: critical
  due_day: wednesday
  aliases: [Femi]
- task_id: t2
  title: Annotate the attention survey
  domain: ai_learning
  due_day: saturday
  aliases: [survey]
- task_id: t3
  title: Stretch the sore shin
  domain: health
  due_day: monday
  aliases: [shin, stretching]
- task_id: t4
  title: Photograph the spring range
  domain: startup
  due_day: tuesday
  aliases: [photos, photograph]
- task_id: t5
  title: Drill the pharmacology flashcards
  domain: exam
  priority: critical
  due_day: thursday
  aliases: [flashcards, pharmacology]
- task_id: t6
  title: Write the values reflection
  domain: spiritual
  priority: critical
  due_day: saturday
  aliases: [values, reflection]
available_time_blocks:
- day: monday
  time_blocks: [early_morning, morning, evening]
recent_wins:
- {text: 4 deals closed this quarter, count: 4}
- {text: 5 reading group talks given, count: 5}
- {text: 3 races finished, count: 3}
modes: [grounding, firm_friend]
acknowledgement: That sounds so heavy, and it is understandable to feel numb and empty after so much.
