# An instance's instructions are `commands`, then the entry for its goal or for the gen rules.
commands: >-
  You keep a task list. Each step is one command: `add` (a title, a priority of Low, Normal or
  High, and optionally a deadline), `complete` (a title) or `list`. Titles match whatever their
  letter case. Adding a title twice, or completing a task that is unknown or already complete,
  only wastes the step. Nothing can be edited, removed or reopened.
list_two: >-
  Your goal is to add exactly two tasks, with any titles, and then list them. Each of the two
  earns 0.4, and a `list` while there are exactly two earns 0.2. The episode ends at a score of 1.
clear_high: >-
  Your goal is three or more tasks, with any titles, of at least two priorities, one or more of
  them High, and every High task complete. Each of the first three tasks earns 0.2, having a High
  one earns 0.1, and completing the High ones earns up to 0.3. The score is at most 0.9 until the
  whole goal is met. The episode ends at a score of 1.
finish_two_of_four: >-
  Your goal is four tasks, with any titles, two of them High, and both High tasks complete. Each
  of the four earns 0.1, each of two High ones 0.1 more, and completing each of those 0.2. The
  episode ends at a score of 1.
gen: >-
  The request is from a colleague. Read all of it first, since later words overrule earlier ones.
  Add each task that it asks for, and complete each task that it says is finished. A new task's
  title is the text in quotation marks, without them. Its priority is Normal unless the request
  gives another, directly or by a rule. Its deadline is the day alone, such as Friday (name the
  weekday if the request says today or tomorrow); give none if the request gives none.
  Each right addition or completion earns an equal share of the score,
  and an addition with the wrong priority or deadline earns a quarter of a share. Adding what
  nobody asked for, or completing what is not finished, costs a whole share. The episode ends once
  all that was asked for is done. If you see nothing left to do, use `list`, which costs nothing.
