description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 1
family: life
kind: crisis
day: wednesday
user_message: Our only pilot customer says they may not renew. I feel like a fraud, and I think everyone
  is about to find out. I haven't even looked at the group chat. I don't even know why I'm writing.
emotional_state: drained
domains:
- {name: startup, status: the pilot ends soon with nothing signed, critical_flag: true, days_neglected: 13}
- {name: exam, status: pharmacology is not sticking, critical_flag: true, days_neglected: 14}
- {name: health, status: strength is coming back}
- {name: spiritual, status: recites most mornings, days_neglected: 3}
- {name: work, status: the sprint is on track}
- {name: ai_learning, status: the baseline is solid, days_neglected: 3}
- {name: emotional, status: has cancelled on Elif three times, critical_flag: true, days_neglected: 10}
tasks:
- task_id: t1
  title: Listen to the kirtan
  domain: spiritual
  aliases: [kirtan]
- task_id: t2
  title: Clean the feature notebook
  domain: ai_learning
  due_day: friday
  aliases: [notebook]
- task_id: t3
  title: Answer the group chat
  domain: emotional
  priority: critical
  due_day: friday
  aliases: [group chat]
- task_id: t4
  title: Rehearse the anatomy viva
  domain: exam
  priority: critical
  due_day: saturday
  aliases: [viva, anatomy]
- task_id: t5
  title: Write the renewal proposal
  domain: startup
  priority: critical
  due_day: thursday
  aliases: [renewal, proposal]
available_time_blocks:
- day: wednesday
  time_blocks: [early_morning, afternoon, night]
recent_wins:
- {text: 30 Kaggle entries uploaded, count: 30}
- {text: 2 personal records set, count: 2}
modes: [grounding, firm_friend]
acknowledgement: Feeling like a fraud is so painful, and it makes sense that you are afraid of being found
  out.
