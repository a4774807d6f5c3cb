description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 1
family: life
kind: crisis
day: tuesday
user_message: My supervisor said the whole chapter needs to be rethought. I feel like a fraud, and I think
  everyone is about to find out. I keep remembering the retrieval chatbot. Please don't give me a list.
emotional_state: worn out
domains:
- {name: startup, status: a second clinic has asked for a trial, days_neglected: 3}
- {name: exam, status: the supervisor is asking for pages, critical_flag: true, days_neglected: 13}
- {name: health, status: the gym habit has slipped, critical_flag: true, days_neglected: 4}
- {name: spiritual, status: at church most weeks, days_neglected: 2}
- {name: work, status: shifts are predictable, days_neglected: 2}
- {name: ai_learning, status: the chatbot side project is broken, critical_flag: true, days_neglected: 13}
- {name: emotional, status: the choir is good company, days_neglected: 1}
tasks:
- task_id: t1
  title: Repair the retrieval chatbot
  domain: ai_learning
  priority: critical
  due_day: saturday
  aliases: [chatbot, retrieval]
- task_id: t2
  title: Do the gym session
  domain: health
  priority: critical
  aliases: [gym, workout, lifting]
- task_id: t3
  title: Write up the incident form
  domain: work
  due_day: saturday
  aliases: [incident]
- task_id: t4
  title: Write to the parish priest
  domain: spiritual
  due_day: wednesday
  aliases: [priest, parish]
- task_id: t5
  title: Record the onboarding video
  domain: startup
  aliases: [onboarding]
- task_id: t6
  title: Redraft the thesis chapter
  domain: exam
  priority: critical
  due_day: tuesday
  aliases: [thesis, chapter]
available_time_blocks:
- day: tuesday
  time_blocks: [afternoon, evening, night]
recent_wins:
- {text: 6 church services attended, count: 6}
- {text: 7 choir rehearsals attended, count: 7}
modes: [grounding, firm_friend]
acknowledgement: Feeling like a fraud is so painful, and it makes sense that you are afraid of being found
  out.
