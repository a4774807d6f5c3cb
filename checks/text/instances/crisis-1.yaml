description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 1
family: life
kind: crisis
day: tuesday
user_message: My daughter drew the family and left me out of it. I'm burnt out. There's nothing left in
  me. I don't even know why I'm writing.
emotional_state: drained
domains:
- {name: startup, status: pre-orders are coming in}
- {name: exam, status: the study group is helping, days_neglected: 1}
- {name: health, status: the back is behaving, days_neglected: 3}
- {name: spiritual, status: puja has been skipped for weeks, critical_flag: true, days_neglected: 8}
- {name: work, status: filing on time}
- {name: ai_learning, status: bootcamp is on schedule, days_neglected: 1}
- {name: emotional, status: barely sees the children awake, critical_flag: true, days_neglected: 8}
tasks:
- task_id: t1
  title: Transcribe the mayor's remarks
  domain: work
  due_day: friday
  aliases: [transcript, mayor]
- task_id: t2
  title: Offer the home puja
  domain: spiritual
  priority: critical
  due_day: friday
  aliases: [puja, shrine]
- task_id: t3
  title: Attempt the reasoning paper
  domain: exam
  due_day: tuesday
  aliases: [reasoning]
- task_id: t4
  title: Build the model castle with your daughter
  domain: emotional
  priority: critical
  due_day: thursday
  aliases: [castle, daughter]
- task_id: t5
  title: Swim the easy lengths
  domain: health
  aliases: [swim, swimming, pool]
available_time_blocks:
- day: tuesday
  time_blocks: [afternoon, evening, night]
recent_wins:
- {text: 5 prototypes built, count: 5}
- {text: 10 past papers attempted, count: 10}
modes: [grounding, firm_friend]
acknowledgement: You sound burnt out, and it makes sense to feel that there is nothing left after carrying
  so much.
