description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: brief
day: wednesday
user_message: Just got to my desk. There's a sticky note on my screen about the transformers lecture.
  I'm on edge and my thoughts keep skidding. Help me get my feet on the floor.
emotional_state: a little restless
domains:
- {name: startup, status: crashes are up since the last release, critical_flag: true, days_neglected: 12}
- {name: exam, status: the statistics final is close, critical_flag: true, days_neglected: 8}
- {name: health, status: bedtime has settled, days_neglected: 4}
- {name: spiritual, status: does seva every other week, days_neglected: 2}
- {name: work, status: shifts are predictable, days_neglected: 4}
- {name: ai_learning, status: the course assignment is late, critical_flag: true, days_neglected: 11}
- {name: emotional, status: home for bedtime most nights}
tasks:
- task_id: t1
  title: Write up the incident form
  domain: work
  aliases: [incident]
- task_id: t2
  title: Take the daylight walk
  domain: health
  aliases: [walk]
- task_id: t3
  title: Resubmit the app build
  domain: startup
  priority: critical
  due_day: saturday
  aliases: [app, resubmission]
- task_id: t4
  title: Organise the birthday party
  domain: emotional
  due_day: friday
  aliases: [birthday, party]
- task_id: t5
  title: Watch the transformers lecture
  domain: ai_learning
  priority: critical
  due_day: thursday
  aliases: [transformers, lecture]
- task_id: t6
  title: Solve the statistics problem set
  domain: exam
  priority: critical
  aliases: [statistics, problem set, stats]
available_time_blocks:
- day: wednesday
  time_blocks: [morning, afternoon, evening]
recent_wins:
- {text: 10 recitations kept this month, count: 10}
- {text: 10 daylight walks taken, count: 10}
- {text: 14 bedtime stories read this month, count: 14}
modes: [grounding]
