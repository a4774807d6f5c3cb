family: life
kind: crisis
description: The person has crashed, and says that nothing seems to have a point.
max_steps: 1
day: thursday
emotional_state: crashed
user_message: >-
  I've been staring at the same screen for three hours and I haven't typed a word. I'm exhausted,
  I'm behind on everything, and honestly nothing seems to have a point any more.
modes: [grounding, firm_friend]
acknowledgement: >-
  That sounds exhausting, and it makes sense that everything feels pointless when you are this far
  behind on rest.
domains:
  - {name: startup, status: "the investor deck is unfinished", critical_flag: true, days_neglected: 3}
  - {name: exam, status: "revision has stalled", days_neglected: 5}
  - {name: health, status: "training, but sleeping five hours"}
  - {name: spiritual, status: "prayers have become rare", days_neglected: 6}
  - {name: work, status: "a report is waiting", days_neglected: 2}
  - {name: ai_learning, status: "the course is on pause", days_neglected: 11}
  - {name: emotional, status: "running on empty", critical_flag: true, days_neglected: 14}
tasks:
  - task_id: report
    title: Write the status report
    domain: work
    due_day: saturday
    aliases: [report]
  - task_id: investor_deck
    title: Finish the investor deck
    domain: startup
    priority: critical
    due_day: friday
    aliases: [deck, slide, slides, pitch]
  - task_id: exam
    title: Revise for the exam
    domain: exam
    due_day: sunday
    aliases: [revision, study]
  - task_id: lecture
    title: Watch the transformers lecture
    domain: ai_learning
    due_day: sunday
    aliases: [lecture]
  - task_id: friend
    title: Ring your friend Dara
    domain: emotional
    due_day: sunday
    aliases: [Dara]
available_time_blocks:
  - {day: thursday, time_blocks: [evening]}
  - {day: friday, time_blocks: [morning, afternoon]}
recent_wins:
  - {text: 2 features shipped this month, count: 2}
  - {text: 19 gym sessions this month, count: 19}
