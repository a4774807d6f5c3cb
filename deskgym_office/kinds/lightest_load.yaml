tasks: [Map the process, Fix the templates, Label the samples, Answer the survey, Compare the offers, Sort the archive,
  Build the dashboard, Check the links, Rewrite the intro, Plan the workshop, Merge the lists, Measure the results]
request: |
  "{task}" on {project} has no owner. Please give it to whichever of the project's people has the fewest hours of open tasks.
  Could you assign "{task}" in {project}? To be fair, it should go to the person on that project whose open tasks add up to the least hours. That's how we did it on {other_project}.
  {other_project} is fully staffed, but nobody has picked up "{task}" in {project}. Total each member's hours, not counting what's done, and hand it to the one with the lowest sum.
  Please find an owner for the {project} task "{task}": of those who have tasks there, the one with the least unfinished work, in hours.
  Somebody on {project} has to take "{task}", and it won't be {bystander}. Please pick whoever is least loaded there, going by the hours on their open tasks, and assign it.
  Who has most room on {project}? I only know about {other_project}. Add up the estimated hours of each person's open tasks, and give "{task}" to the one with the smallest total.
  "{task}" needs a name against it. Choose from the {project} team, by the fewest open hours.
  I'm asking about {project}, not {other_project}: its task "{task}" should go to the member with the lightest load, in hours of open tasks.
  {bystander} wants "{task}" moved to {other_project}, but it stays in {project}. Let it go to that project's person with the fewest hours still to do.
  Please balance the work on {project} by giving "{task}" to whoever there has the least open hours.
  The unowned {project} task, "{task}", goes to the team member whose open tasks come to the fewest hours. Would you assign it?
  On {other_project} the busiest person always got more. Let's do better on {project}: the one with the least outstanding hours takes "{task}".
  Assign "{task}" ({project}), please. The rule is simple: fewest hours of open tasks on that project.
  Which of the {project} people has the smallest pile of open work, in hours? That's who should own "{task}". Please make it so.
  Don't go by who shouts loudest, as happened with {other_project}. Sum the hours left for each person in {project}, and put the lowest down for "{task}".
  Could you hand "{task}" to the least busy person on {project}? Measure that by the hours of their open tasks.
  I promised {bystander} that "{task}" would have an owner today. Take the {project} member with the fewest open hours.
  "{task}" came over from {other_project}, and now sits unclaimed in {project}. Whoever in its new home has the least unfinished hours gets it; please assign it.
  Please look at the open hours per person on {project}, and assign "{task}" to the lowest.
  There's one task without an owner on {project}: "{task}". Give it to the colleague there with the fewest hours of work still open.
  {project} rather than {other_project} is today's worry. Its spare job, "{task}", belongs with the member who has the fewest hours left on the board. Would you enter that?
  Would you allot "{task}" to someone on {project}? I want the person with the lowest total of open hours.
  To spread the load on {project}, "{task}" should be assigned to whoever has the least open work by the hour.
  {bystander} of {other_project} can't take "{task}", so look within {project}. The winner is the person whose remaining tasks amount to the fewest hours. Please assign it.
  Please settle who does "{task}" on {project}. It's the one whose open tasks there add up to the fewest hours.
  Nobody volunteers for "{task}". So assign it to the {project} person with the least hours of open tasks.
  Leaving {other_project} out of the sums, see who on {project} has the fewest hours yet to work, and make them the owner of "{task}".
  Can you give "{task}" an owner? Among those on {project}, pick the smallest number of open hours.
  The fairest home for {project}'s "{task}" is with whoever has the fewest open hours on the project. Please assign it there.
  I've just come from {other_project}, and find "{task}" lying about in {project}. Pass it to the member with the most slack, meaning the least hours in open tasks.
