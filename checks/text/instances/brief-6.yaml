description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: brief
day: thursday
user_message: Hi. I woke up thinking about the letter to the priest. I've made four plans and followed
  none. Hold me to something.
emotional_state: a little restless
domains:
- {name: startup, status: the co-founders disagree about equity, critical_flag: true, days_neglected: 14}
- {name: exam, status: pharmacology is not sticking, critical_flag: true, days_neglected: 7}
- {name: health, status: mileage is on plan, days_neglected: 3}
- {name: spiritual, status: hasn't been to church since Easter, critical_flag: true, days_neglected: 3}
- {name: work, status: appraisals are overdue for the whole team, critical_flag: true, days_neglected: 10}
- {name: ai_learning, status: reading one AI preprint a week, days_neglected: 2}
- {name: emotional, status: starting to know people here, days_neglected: 3}
tasks:
- task_id: t1
  title: Write to the parish priest
  domain: spiritual
  priority: critical
  due_day: friday
  aliases: [priest, parish]
- task_id: t2
  title: Stretch the sore shin
  domain: health
  due_day: thursday
  aliases: [shin, stretching]
- task_id: t3
  title: Send the postcards home
  domain: emotional
  due_day: friday
  aliases: [postcards]
- task_id: t4
  title: Drill the pharmacology flashcards
  domain: exam
  priority: critical
  due_day: thursday
  aliases: [flashcards, pharmacology]
- task_id: t5
  title: Write the staff appraisals
  domain: work
  priority: critical
  due_day: saturday
  aliases: [appraisals]
- task_id: t6
  title: Draft the equity agreement
  domain: startup
  priority: critical
  aliases: [equity, vesting]
available_time_blocks:
- day: thursday
  time_blocks: [early_morning, afternoon, night]
recent_wins:
- {text: 17 preprints read this season, count: 17}
- {text: 6 choir rehearsals attended, count: 6}
- {text: 3 races finished, count: 3}
modes: [firm_friend]
