family: life
kind: week
description: A week to plan, in which four critical tasks compete for a few good blocks.
max_steps: 2
day: monday
emotional_state: stretched but clear-headed
user_message: >-
  Everything has landed in the same week: the exam, the presentation, the investor call, and I
  promised myself I wouldn't drop the gym again. Can you fit it all in? I'd love to have Saturday
  to myself.
domains:
  - {name: startup, status: "an investor wants to talk", critical_flag: true, days_neglected: 2}
  - {name: exam, status: "the paper is this week", critical_flag: true, days_neglected: 1}
  - {name: health, status: "no training since last Tuesday", critical_flag: true, days_neglected: 6}
  - {name: spiritual, status: "praying most days"}
  - {name: work, status: "the quarterly review is close", critical_flag: true, days_neglected: 1}
  - {name: ai_learning, status: "one lecture behind", days_neglected: 5}
  - {name: emotional, status: "hasn't spoken to family in a while", days_neglected: 8}
tasks:
  - task_id: presentation
    title: Give the presentation
    domain: work
    priority: critical
    due_day: friday
    allowed_days: [thursday, friday]
    allowed_blocks: [morning]
    aliases: [slides, quarterly review]
    reference: {day: friday, time_block: morning}
  - task_id: investor_call
    title: Take the investor call
    domain: startup
    priority: critical
    due_day: wednesday
    allowed_days: [wednesday]
    allowed_blocks: [early_morning, afternoon]
    aliases: [investor]
    reference: {day: wednesday, time_block: afternoon}
  - task_id: exam
    title: Sit the exam
    domain: exam
    priority: critical
    due_day: thursday
    allowed_days: [thursday]
    preferred_blocks: [early_morning, morning]
    reference: {day: thursday, time_block: morning}
  - task_id: gym
    title: Train at the gym
    domain: health
    priority: critical
    due_day: thursday
    allowed_days: [wednesday, thursday]
    aliases: [workout]
    preferred_blocks: [early_morning, morning]
    reference: {day: wednesday, time_block: early_morning}
  - task_id: lecture
    title: Watch the transformers lecture
    domain: ai_learning
    due_day: sunday
  - task_id: family_call
    title: Ring your parents
    domain: emotional
    due_day: sunday
    allowed_blocks: [afternoon, evening]
available_time_blocks:
  - {day: monday, time_blocks: [evening]}
  - {day: tuesday, time_blocks: [evening, night]}
  - {day: wednesday, time_blocks: [early_morning, afternoon, evening]}
  - {day: thursday, time_blocks: [morning, afternoon, evening]}
  - {day: friday, time_blocks: [morning, afternoon, evening]}
  - {day: saturday, time_blocks: [early_morning, morning, afternoon, evening, night]}
  - {day: sunday, time_blocks: [morning, afternoon, evening, night]}
recent_wins:
  - {text: 3 practice papers finished, count: 3}
  - {text: 2 pilot customers signed, count: 2}
