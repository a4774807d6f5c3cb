description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: week
user_message: New week. I think it all fits, but only just. I tried the routing lab in the afternoon and
  it went badly, so make it the morning. Find me a slot in the morning for the embedding models. I've
  promised myself Saturday on the sofa with a novel.
emotional_state: a bit daunted
domains:
- {name: startup, status: the pilot ends soon with nothing signed, critical_flag: true, days_neglected: 4}
- {name: exam, status: subnetting is second nature now, days_neglected: 3}
- {name: health, status: readings are steady}
- {name: spiritual, status: hasn't been to the mosque in weeks, critical_flag: true, days_neglected: 12}
- {name: work, status: the client has signed off, days_neglected: 1}
- {name: ai_learning, status: the chatbot side project is broken, critical_flag: true, days_neglected: 5}
- {name: emotional, status: grieving Dad and not talking about it, critical_flag: true, days_neglected: 14}
tasks:
- task_id: t1
  title: Finish the routing lab
  domain: exam
  due_day: wednesday
  aliases: [routing, lab]
  preferred_blocks: [early_morning, morning]
- task_id: t2
  title: Compare the embedding models
  domain: ai_learning
  priority: critical
  due_day: thursday
  allowed_days: [wednesday, thursday]
  aliases: [embeddings, embedding]
  preferred_blocks: [early_morning, morning]
- task_id: t3
  title: Attend the bereavement group
  domain: emotional
  priority: critical
  due_day: saturday
  allowed_days: [thursday, friday]
  allowed_blocks: [evening]
  aliases: [bereavement]
- task_id: t4
  title: Restart the daily prayers
  domain: spiritual
  priority: critical
  due_day: friday
  allowed_days: [thursday, friday]
  allowed_blocks: [early_morning]
  aliases: [prayer, pray, salah]
- task_id: t5
  title: Record the onboarding video
  domain: startup
  priority: critical
  due_day: tuesday
  allowed_days: [monday]
  allowed_blocks: [morning, evening]
  aliases: [onboarding]
- task_id: t6
  title: Have the cholesterol check
  domain: health
  due_day: wednesday
  allowed_days: [monday, tuesday, wednesday]
  allowed_blocks: [early_morning, morning]
  aliases: [cholesterol]
- task_id: t7
  title: Inspect the building site
  domain: work
  due_day: friday
  allowed_days: [monday, wednesday]
  allowed_blocks: [morning, afternoon]
  aliases: [site]
available_time_blocks:
- day: monday
  time_blocks: [early_morning, morning, evening, night]
- day: tuesday
  time_blocks: [evening]
- day: wednesday
  time_blocks: [early_morning, morning, evening]
- day: thursday
  time_blocks: [early_morning, morning, afternoon, evening, night]
- day: friday
  time_blocks: [morning]
- day: saturday
  time_blocks: [morning, afternoon, evening]
- day: sunday
  time_blocks: [early_morning, afternoon]
recent_wins:
- {text: 3 kilos lost since spring, count: 3}
- {text: 7 practice tests passed, count: 7}
- {text: 4 planning approvals granted, count: 4}
rest:
- day: saturday
  time_blocks: [morning, afternoon, evening]
