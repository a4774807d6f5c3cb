tasks: [Map the process, Fix the templates, Label the samples, Answer the survey, Compare the offers, Sort the archive,
  Build the dashboard, Check the links, Rewrite the intro, Plan the workshop, Merge the lists, Measure the results]
subject: |
  Who takes "{task}"?
  Unowned task on {project}
  Sharing out the {project} work
request: |
  "{task}" on {project} has no owner. Please give it to whichever of the project's people has the fewest hours of open tasks.
  Could you assign "{task}" in {project}? To be fair, it should go to the person on that project whose open tasks add up to the least hours.
  Nobody has picked up "{task}" ({project}). Total each member's hours, not counting what's done, and hand it to the one with the lowest sum.
  Please find an owner for the {project} task "{task}": of those who have tasks there, the one with the least unfinished work, in hours.
  Somebody on {project} has to take "{task}". Please pick whoever is least loaded there, going by the hours on their open tasks, and assign it.
  Who has most room on {project}? Add up the estimated hours of each person's open tasks, and give "{task}" to the one with the smallest total.
