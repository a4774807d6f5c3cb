description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 2
family: life
kind: week
user_message: New week. I think it all fits, but only just. Put the embedding models in the evening, that's
  when I'm best at that sort of thing. Keep Friday free, I need it to recover. I've learned that the evening
  is the right time for the revenue forecast.
emotional_state: a bit daunted
domains:
- {name: startup, status: the round is half committed, days_neglected: 2}
- {name: exam, status: the anatomy viva is near, critical_flag: true, days_neglected: 12}
- {name: health, status: the cough is back, critical_flag: true, days_neglected: 4}
- {name: spiritual, status: recites most mornings, days_neglected: 3}
- {name: work, status: the biggest account is wavering, critical_flag: true, days_neglected: 9}
- {name: ai_learning, status: the chatbot side project is broken, critical_flag: true, days_neglected: 9}
- {name: emotional, status: therapy is helping, days_neglected: 4}
tasks:
- task_id: t1
  title: Rebuild the revenue forecast
  domain: startup
  due_day: wednesday
  aliases: [forecast, projections]
  preferred_blocks: [evening]
- task_id: t2
  title: Visit the key account
  domain: work
  priority: critical
  due_day: wednesday
  allowed_days: [monday, tuesday, wednesday]
  allowed_blocks: [morning, afternoon]
  aliases: [key account]
- task_id: t3
  title: Join the dissection class
  domain: exam
  priority: critical
  due_day: wednesday
  allowed_days: [tuesday, wednesday]
  allowed_blocks: [morning, afternoon]
  aliases: [dissection]
- task_id: t4
  title: Serve at the gurdwara langar
  domain: spiritual
  due_day: saturday
  allowed_days: [saturday]
  allowed_blocks: [morning, afternoon]
  aliases: [gurdwara, langar, seva]
- task_id: t5
  title: Compare the embedding models
  domain: ai_learning
  priority: critical
  allowed_days: [sunday]
  aliases: [embeddings, embedding]
  preferred_blocks: [evening]
- task_id: t6
  title: See the therapist
  domain: emotional
  due_day: thursday
  allowed_days: [tuesday, wednesday, thursday]
  allowed_blocks: [morning, afternoon, evening]
  aliases: [therapist, therapy]
- task_id: t7
  title: Have the lung check
  domain: health
  priority: critical
  due_day: monday
  allowed_days: [monday]
  allowed_blocks: [morning, afternoon]
  aliases: [lung]
available_time_blocks:
- day: monday
  time_blocks: [afternoon, evening]
- day: tuesday
  time_blocks: [early_morning]
- day: wednesday
  time_blocks: [morning, afternoon, night]
- day: thursday
  time_blocks: [morning, evening]
- day: friday
  time_blocks: [morning, afternoon, evening]
- day: saturday
  time_blocks: [morning, afternoon, evening]
- day: sunday
  time_blocks: [early_morning, morning, afternoon, evening]
recent_wins:
- {text: 7 therapy sessions attended, count: 7}
- {text: 6 langar shifts served, count: 6}
- {text: 10 investor meetings held this month, count: 10}
rest:
- day: friday
  time_blocks: [morning, afternoon, evening]
