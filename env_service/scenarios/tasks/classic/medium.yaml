family: tasks
description: Plan a day of mixed priorities, and finish what is High.
max_steps: 10
goal: clear_high
request: >-
  Please set up today's list. I need three or more tasks on it, of at least two different
  priorities, and at least one should be High. Then complete every High one: I don't want
  anything urgent left open when I go into the afternoon's meetings.
