description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 1
family: life
kind: crisis
user_message: The chatbot I built invented an answer the moment I showed it to someone. It's been a long,
  heavy week. I'm not panicking, just worn out. I haven't even looked at the Torah portion. What's the
  sensible next move?
emotional_state: worn out
domains:
- {name: startup, status: the round is half committed, days_neglected: 3}
- {name: exam, status: subnetting is second nature now, days_neglected: 1}
- {name: health, status: the diet changes are holding}
- {name: spiritual, status: hasn't lit the candles in weeks, critical_flag: true, days_neglected: 7}
- {name: work, status: on-call has been quiet}
- {name: ai_learning, status: the chatbot side project is broken, critical_flag: true, days_neglected: 2}
- {name: emotional, status: moods are even, days_neglected: 4}
tasks:
- task_id: t1
  title: Rebuild the revenue forecast
  domain: startup
  due_day: thursday
  aliases: [forecast, projections]
- task_id: t2
  title: Do the rowing intervals
  domain: health
  due_day: friday
  aliases: [rowing, intervals]
- task_id: t3
  title: Repair the retrieval chatbot
  domain: ai_learning
  priority: critical
  due_day: friday
  aliases: [chatbot, retrieval]
- task_id: t4
  title: Read the Torah portion
  domain: spiritual
  priority: critical
  due_day: thursday
  aliases: [Torah, parsha]
- task_id: t5
  title: Test the database migration
  domain: work
  due_day: thursday
  aliases: [migration, database]
- task_id: t6
  title: Update the mood log
  domain: emotional
  due_day: saturday
  aliases: [mood]
available_time_blocks:
- day: monday
  time_blocks: [morning, evening, night]
recent_wins:
- {text: 9 rowing sessions this month, count: 9}
- {text: 17 mood check-ins logged, count: 17}
- {text: 23 labs completed, count: 23}
modes: [strategist]
acknowledgement: That sounds like a heavy week, and it is understandable that you feel worn out.
