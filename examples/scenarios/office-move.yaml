# yaml-language-server: $schema=../../schemas/scenario.v1.schema.json
family: tasks
description: The week of an office move
rules: gen
max_steps: 6
request: |
  The movers have confirmed, so that's one off the list. We still have no internet at the new place.
  Please add "Return the old keys", high priority, due Friday. Don't bother with "Buy plants" yet.
tasks:
  - title: Book the movers
    priority: High
  - title: Get the internet connected
    deadline: Thursday
  - title: Sign the new lease
    completed: true
to_add:
  - title: Return the old keys
    priority: High
    deadline: Friday
to_complete:
  - Book the movers
