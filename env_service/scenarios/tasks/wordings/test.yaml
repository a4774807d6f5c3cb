# The test split's wordings. train.yaml explains the keys.
first_name: [Anouk, Bashir, Carys, Dmitri, Elif, Fergus, Gwen, Hiro, Isla, Jamal, Katya, Leon,
  Maeve, Nikhil, Odile, Paulo]
last_name: [Achterberg, Banerjee, Cardoso, Drummond, Eze, Falk, Grigoryan, Huang, Iversen, Jelinek]
greeting: ["Afternoon,", "Hiya,", "Dear list-keeper,", "Me again,", "Good afternoon,"]
opening:
  - Time for a tidy of the to-dos.
  - I've been saving these up, so bear with me.
  - Would you mind making some changes to our list?
  - Notes from today's catch-up follow.
  - Before I vanish for the day, some housekeeping.
sign_off: ["Much obliged,", "With thanks,", "All the best,", "You're a star,", "Regards,"]

before_news:
  - A status report on what's listed.
  - This is what I know about the current jobs.
  - Close anything below that's been seen to.
news:
  - Word from {other} is that {clause}.
  - I can confirm that {clause}.
  - When I last looked, an hour ago, I found that {clause}.
  - For your information, {clause}.
  - "{other} has just confirmed that {clause}."
  - The latest is that {clause}.
finished:
  - Happily, {done}.
  - "{done}, which closes that one."
  - "A small victory: {done}."
unfinished:
  - Sadly, {pending}.
  - "{pending}, so that stays where it is."
  - "No joy on one front: {pending}."
finished_despite:
  - Until yesterday it was true that {pending}, but {other} has now put that right.
  - The whiteboard claims {pending}, which is old news, as the job has been done.
  - I keep being told that {pending}, yet I saw it finished with my own eyes.
unfinished_despite:
  - There's a rumour that {done}, and it's false.
  - How I wish I could report that {done}.
  - The plan was that by now I'd be writing that {done}, but the plan slipped.

before_additions:
  - Fresh work has come in.
  - Turning to what isn't listed yet.
  - And so to the additions.
add:
  - Would you create {task}?
  - Jot down {task} for us.
  - "{task} needs an entry."
  - Let's get {task} written in.
  - "One more for the pile: {task}."
  - Nobody has listed {task}, and somebody should, so over to you.
add_if_absent:
  - Unless it's listed already, enter {task}.
  - Check that we have {task}, and create it if we don't.
add_finished:
  - Enter {task} and close it at once, since {other} did it yesterday.
  - "{task} got done without ever being listed, so create it and mark it finished."
decline:
  - There's no call for {task}, though {other} may say otherwise.
  - We voted against listing {task}.
  - Hold off on creating {task} until I say so.
  - "{task} belongs in next year's plan, so keep it out of this one."

priority_note: ["priority: {priority}", "rank it {priority}"]
priority_sentence:
  - Its priority is {priority}.
  - File that under {priority} priority.
  - Treat it as {priority} priority.
day_note: ["no later than {day}", "wanted {day}", "to be finished {day}"]
day_sentence:
  - It can't go past {day}.
  - The cut-off is {day}.
  - That has to be wrapped up by {day}.
person_note: ["at {person}'s request", "{person} wants it"]
person_sentence:
  - This is one of {person}'s requests.
  - I was asked for it by {person}.
minutes_note: ["estimate {minutes} minutes", "{minutes} minutes or so"]
minutes_sentence:
  - Expect it to eat {minutes} minutes.
  - My estimate is {minutes} minutes.

day_rule:
  - Rank each addition by its date. Up to and including {day} means High, beyond that means Normal, and undated means Low.
  - Undated additions go in as Low. Dated ones are Normal, unless they fall no later than {day}, which makes them High.
person_rule:
  - Rank each addition by who wants it. {high} means High, {low} means Low, and anybody else means Normal.
  - Additions go in as Normal, except that {low}'s requests drop to Low and {high}'s rise to High.
minutes_rule:
  - Rank each addition by its estimate. Less than {short} minutes means {if_short}, more than {long} means {if_long}, and anything else means Normal.
  - Additions go in as Normal, except that those longer than {long} minutes are {if_long} and those shorter than {short} are {if_short}.

before_corrections:
  - "Postscript:"
  - Hang on, things have changed since I started typing.
  - "Added after a word with {other}:"
change_day:
  - Make the date on {title} {day} instead.
  - "{title} has been rescheduled, and is now wanted by {day}."
change_priority:
  - The ranking doesn't apply to {title}, which must be {priority} priority.
  - Override the ranking on {title} and give it {priority} priority.
change_title:
  - "{mistake} was a slip of the pen for {title}. Its details don't change."
  - Enter {title} in place of {mistake}, on the same terms.
withdraw:
  - I take back {title}, so don't create it.
  - "{title} has been called off."
change_news:
  - Disregard my earlier report, because really {clause}.
  - "I must eat my words: {clause}."
  - The truth, despite what I wrote, is that {clause}.
