description: A generated instance, kept as it was when the replies to it were written.
rules: gen
max_steps: 1
family: life
kind: crisis
day: thursday
user_message: Everyone in my study group is a month ahead of me. I feel so alone with all of it. I've
  been on the kitchen floor for an hour.
emotional_state: depleted
domains:
- {name: startup, status: the second prototype works, days_neglected: 2}
- {name: exam, status: the civil service entrance is near, critical_flag: true, days_neglected: 11}
- {name: health, status: the tablets have almost run out, critical_flag: true, days_neglected: 11}
- {name: spiritual, status: keeping up with the weekly portion, days_neglected: 3}
- {name: work, status: the ward is fully staffed, days_neglected: 3}
- {name: ai_learning, status: halfway through the reinforcement learning book}
- {name: emotional, status: things are warm at home}
tasks:
- task_id: t1
  title: Log the blood pressure readings
  domain: health
  priority: critical
  aliases: [blood pressure]
- task_id: t2
  title: Summarise the modern history unit
  domain: exam
  priority: critical
  due_day: thursday
  aliases: [history]
- task_id: t3
  title: Solder the new prototype
  domain: startup
  due_day: friday
  aliases: [prototype, soldering]
- task_id: t4
  title: Solve the bandit puzzles
  domain: ai_learning
  due_day: friday
  aliases: [bandit, bandits]
available_time_blocks:
- day: thursday
  time_blocks: [morning, afternoon, night]
recent_wins:
- {text: 2 toy environments solved, count: 2}
- {text: 6 trainees mentored, count: 6}
- {text: 7 Torah portions read, count: 7}
modes: [grounding, firm_friend]
acknowledgement: That sounds so lonely, and it makes sense that it hurts to feel alone with all of it.
