family: life
kind: brief
description: A morning briefing, with an exam, a presentation and a lapsed prayer routine in trouble.
max_steps: 2
day: monday
emotional_state: rested but scattered
user_message: >-
  Morning. I slept properly for once, and I can feel about nine things pulling at me. What does
  today look like? Get me moving.
modes: [energizer]
domains:
  - {name: startup, status: "beta is live, a few sign-ups a day", days_neglected: 1}
  - {name: exam, status: "two chapters still unread", critical_flag: true, days_neglected: 4}
  - {name: health, status: "training most mornings"}
  - {name: spiritual, status: "the daily prayers have lapsed", critical_flag: true, days_neglected: 9}
  - {name: work, status: "slides are half done", critical_flag: true, days_neglected: 2}
  - {name: ai_learning, status: "midway through a course", days_neglected: 3}
  - {name: emotional, status: "fine, if a little stretched", days_neglected: 1}
tasks:
  - task_id: presentation
    title: Finish the presentation
    domain: work
    priority: critical
    due_day: wednesday
    aliases: [slides, deck]
  - {task_id: gym, title: Go to the gym, domain: health, due_day: friday, aliases: [workout]}
  - task_id: prayer
    title: Restart the prayer routine
    domain: spiritual
    priority: critical
    due_day: friday
    aliases: [pray, prayers]
  - task_id: exam
    title: Revise for the exam
    domain: exam
    priority: critical
    due_day: tuesday
    aliases: [revision, study, chapters]
  - task_id: feedback
    title: Answer the beta feedback
    domain: startup
    due_day: saturday
    aliases: [beta users]
available_time_blocks:
  - {day: monday, time_blocks: [morning, afternoon, evening]}
recent_wins:
  - {text: 4 gym sessions done last week, count: 4}
  - {text: 12 beta users signed up, count: 12}
