family: tasks
description: Set up four tasks, two of them High, and finish those two.
max_steps: 12
goal: finish_two_of_four
request: >-
  We ship on Friday and the release list is still empty. Put four tasks on it, two of them High,
  and then complete both of the High ones. The other two can stay open until after the launch.
