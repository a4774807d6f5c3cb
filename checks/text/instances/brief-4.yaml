description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: brief
day: tuesday
user_message: Morning. There's a sticky note on my screen about the letter to the rabbi. I spent yesterday
  tidying a drawer to avoid the real stuff. Be blunt with me.
emotional_state: busy
domains:
- {name: startup, status: the app was rejected by the store, critical_flag: true, days_neglected: 12}
- {name: exam, status: pharmacology is not sticking, critical_flag: true, days_neglected: 13}
- {name: health, status: the diet changes are holding}
- {name: spiritual, status: keeping up with the weekly portion, days_neglected: 4}
- {name: work, status: the building is on programme, days_neglected: 1}
- {name: ai_learning, status: the bootcamp mentor is chasing, critical_flag: true, days_neglected: 3}
- {name: emotional, status: the choir is good company}
tasks:
- task_id: t1
  title: Write to the rabbi
  domain: spiritual
  due_day: saturday
  aliases: [rabbi]
- task_id: t2
  title: Draft the launch announcement
  domain: startup
  priority: critical
  due_day: tuesday
  aliases: [launch, announcement]
- task_id: t3
  title: Train the image classifier
  domain: ai_learning
  priority: critical
  aliases: [classifier]
- task_id: t4
  title: Send the postcards home
  domain: emotional
  due_day: saturday
  aliases: [postcards]
- task_id: t5
  title: Rehearse the anatomy viva
  domain: exam
  priority: critical
  due_day: thursday
  aliases: [viva, anatomy]
- task_id: t6
  title: Do the rowing intervals
  domain: health
  due_day: wednesday
  aliases: [rowing, intervals]
available_time_blocks:
- day: tuesday
  time_blocks: [morning, afternoon, night]
recent_wins:
- {text: 9 Torah portions read, count: 9}
- {text: 16 rowing sessions this month, count: 16}
modes: [firm_friend]
