description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 1
family: life
kind: crisis
day: wednesday
user_message: The chatbot I built invented an answer the moment I showed it to someone. I'm tired, but
  I'm all right. I keep remembering the reasoning paper. I don't need soothing, I need to know where to
  start.
emotional_state: running low
domains:
- {name: startup, status: the newsletter is growing slowly, days_neglected: 1}
- {name: exam, status: history is barely started, critical_flag: true, days_neglected: 7}
- {name: health, status: half marathon training has stopped, critical_flag: true, days_neglected: 5}
- {name: spiritual, status: the practice feels settled, days_neglected: 2}
- {name: work, status: ahead of quota, days_neglected: 2}
- {name: ai_learning, status: retrieval returns nonsense, critical_flag: true, days_neglected: 7}
- {name: emotional, status: the children are thriving, days_neglected: 1}
tasks:
- task_id: t1
  title: Send the sponsor rate card
  domain: startup
  due_day: thursday
  aliases: [sponsor, rate card]
- task_id: t2
  title: Listen to the dharma talk
  domain: spiritual
  aliases: [dharma]
- task_id: t3
  title: Stretch the sore shin
  domain: health
  priority: critical
  due_day: saturday
  aliases: [shin, stretching]
- task_id: t4
  title: Compare the embedding models
  domain: ai_learning
  priority: critical
  due_day: thursday
  aliases: [embeddings, embedding]
- task_id: t5
  title: Organise the birthday party
  domain: emotional
  due_day: thursday
  aliases: [birthday, party]
- task_id: t6
  title: Attempt the reasoning paper
  domain: exam
  priority: critical
  due_day: wednesday
  aliases: [reasoning]
available_time_blocks:
- day: wednesday
  time_blocks: [early_morning, afternoon, night]
recent_wins:
- {text: 11 meditation sittings this month, count: 11}
- {text: 16 bedtime stories read this month, count: 16}
- {text: 49 paying subscribers gained, count: 49}
modes: [strategist]
acknowledgement: That sounds tiring, and it makes sense that you feel tired after all that.
