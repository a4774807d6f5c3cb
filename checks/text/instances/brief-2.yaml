description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: brief
day: thursday
user_message: Morning. There's a sticky note on my screen about the call with Mum. I've made four plans
  and followed none. Hold me to something.
emotional_state: just up
domains:
- {name: startup, status: pre-orders are coming in, days_neglected: 1}
- {name: exam, status: anatomy feels solid, days_neglected: 2}
- {name: health, status: eating proper meals, days_neglected: 4}
- {name: spiritual, status: 'no faith, and has lost the sense of what matters', critical_flag: true, days_neglected: 12}
- {name: work, status: appraisals are overdue for the whole team, critical_flag: true, days_neglected: 14}
- {name: ai_learning, status: climbing the Kaggle leaderboard, days_neglected: 3}
- {name: emotional, status: caring for Mum alone, critical_flag: true, days_neglected: 11}
tasks:
- task_id: t1
  title: Phone your mum
  domain: emotional
  priority: critical
  due_day: saturday
  aliases: [mum, mother]
- task_id: t2
  title: Rehearse the anatomy viva
  domain: exam
  aliases: [viva, anatomy]
- task_id: t3
  title: Post the vacancy advert
  domain: work
  priority: critical
  due_day: thursday
  aliases: [vacancy, advert]
- task_id: t4
  title: Tune the boosting baseline
  domain: ai_learning
  due_day: thursday
  aliases: [boosting, baseline]
- task_id: t5
  title: Do the yoga flow
  domain: health
  due_day: friday
  aliases: [yoga]
- task_id: t6
  title: Write the values reflection
  domain: spiritual
  priority: critical
  due_day: friday
  aliases: [values, reflection]
available_time_blocks:
- day: thursday
  time_blocks: [early_morning, morning, afternoon]
recent_wins:
- {text: 163 pre-orders taken, count: 163}
- {text: 411 flashcards learned, count: 411}
modes: [firm_friend]
