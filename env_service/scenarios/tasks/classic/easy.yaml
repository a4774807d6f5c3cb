family: tasks
description: Add exactly two tasks, then list them.
max_steps: 6
goal: list_two
request: >-
  I'm trying out the new task list before the rest of the team moves over. Could you add exactly
  two tasks, anything you like, and then list them so that I can see how it looks?
