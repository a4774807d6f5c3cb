# How a colleague words each part of a message. test.yaml has the same keys and no wording in common.
# {task} is a quoted title with its details, {title} the quoted title alone, {other} a first name,
# and {done} and {pending} are a job's clauses.
first_name: [Priya, Tom, Dana, Marcus, Aiko, Femi, Lucia, Owen, Hana, Yusuf, Greta, Mateo, Nadia,
  Colin, Zainab, Piotr, Esme, Kofi, Ingrid, Ravi, Bea, Declan, Shirin, Joel]
last_name: [Abara, Whitfield, Moreno, Kowal, Haddad, Sorensen, Pillai, Gallagher, Ito, Mensah,
  Dubois, Reyes, Novak, Ashworth, Karimi, Bianchi]
greeting: ["Hi,", "Morning,", "Hello,", "Hey,", "Hi there,", "Good morning,", "Hello again,"]
opening:
  - A few things for the list.
  - Could you bring the list up to date for me?
  - The list has got a bit behind, so here is where we are.
  - Quick update before I forget.
  - Sorry for the brain dump.
  - I've just been round the team, and the list needs some attention.
  - Some list admin when you have a moment.
sign_off: ["Thanks,", "Cheers,", "Many thanks,", "Thank you!", "Best,", "Ta,", "Speak later,"]

before_news:
  - Here's how things stand.
  - On the things we already had, tick off whatever is finished.
  - Some news on the existing jobs.
  - Now for progress, such as it is.
  - I checked up on the open items.
news:
  - "{clause}."
  - "{other} tells me {clause}."
  - As of this morning, {clause}.
  - I checked, and {clause}.
  - Just so you know, {clause}.
  - I had a note from {other} to say that {clause}.
  - It turns out {clause}.
  - In case nobody told you, {clause}.
  - "{clause}, according to {other}."
finished:
  - "Good news: {done}."
  - "{done}, so that one can be ticked off."
  - "One to cross off: {done}."
  - "{done}, at long last."
  - "Thanks to {other}, {done}."
unfinished:
  - Annoyingly, {pending}.
  - "{pending}, so don't tick that one off."
  - "One to leave open: {pending}."
  - I'm afraid {pending}.
  - "{pending}, but {other} is on it."
finished_despite:
  - Last week I was grumbling that {pending}, but that's been dealt with.
  - If anyone tells you {pending}, they're behind the times, because it's done.
  - My old notes say {pending}, but {other} has since seen to it.
  - You may have heard that {pending}. Not any more, it's finished.
unfinished_despite:
  - I was hoping to tell you that {done}, but no such luck.
  - "{other} thought {done}, but I checked and it isn't so."
  - With luck I'll be able to say next week that {done}.
  - Once {done}, I'll let you know, but we aren't there yet.

before_additions:
  - There's new work too.
  - Now, what needs adding.
  - As for new jobs, here goes.
  - More has landed on us.
  - Next, the incoming pile.
add:
  - Please add {task}.
  - Can you put {task} on the list?
  - We need a task for {task}.
  - "New one: {task}."
  - Put down {task}.
  - I nearly forgot {task}, which needs to go on.
  - Don't let me forget {task}, so add that.
  - "{task} should go on the list."
  - I wasn't going to bother with {task}, but on reflection do add it.
add_if_absent:
  - Add {task} if it isn't there already.
  - Make sure {task} is on the list.
  - I can't remember whether we have {task}. If not, add it.
add_finished:
  - For the record, add {task} and mark it complete, as I did it first thing.
  - "{other} has already done {task}, but it was never listed, so please add it and tick it off."
  - Please add {task} and complete it straight away. It's done, I just want the credit.
decline:
  - "{other} suggested adding {task}, but I said no."
  - Don't add {task}, whatever anyone tells you.
  - We talked about {task}, but that's for next month, so leave it off.
  - "{task} is going on another team's list, not ours."
  - I was going to ask you to add {task}, but it's no longer needed.
  - "If you're asked to put down {task}, please don't."

# Details of a new task: in brackets after its title, or as sentences of their own.
priority_note: ["{priority} priority", "priority {priority}", "mark it {priority}"]
priority_sentence:
  - It's {priority} priority.
  - Make it {priority} priority.
  - I'd call that one {priority} priority.
  - Set the priority to {priority}.
day_note: ["due {day}", "by {day}", "deadline {day}", "needed by {day}"]
day_sentence:
  - It's due {day}.
  - We need it by {day}.
  - The deadline is {day}.
  - I've promised it for {day}.
person_note: ["{person} asked", "from {person}", "requested by {person}"]
person_sentence:
  - "{person} asked for it."
  - That request came from {person}.
  - It's {person} who wants it.
minutes_note: ["about {minutes} minutes", "{minutes} minutes of work", "roughly {minutes} min"]
minutes_sentence:
  - It should take {minutes} minutes.
  - Allow {minutes} minutes for it.
  - I reckon that's a {minutes}-minute job.

day_rule:
  - For new tasks, anything due by {day} is High, anything due later is Normal, and anything with no deadline is Low.
  - "Priorities for whatever you add: Low if there's no deadline, High if it's due {day} or sooner, otherwise Normal."
  - A new task is Normal if it's due after {day}, High if it's due no later than that, and Low if it has no date.
person_rule:
  - For new tasks, whatever {high} asks for is High, whatever {low} asks for is Low, and the rest is Normal.
  - "{low} is in no hurry, so new requests from {low} are Low. New ones from {high} are High, and anyone else's are Normal."
  - "Priorities for whatever you add: High if it came from {high}, Low if it came from {low}, otherwise Normal."
minutes_rule:
  - For new tasks, anything under {short} minutes is {if_short}, anything over {long} minutes is {if_long}, and the rest is Normal.
  - We're ranking new work by size this week. Over {long} minutes is {if_long}, under {short} is {if_short}, and in between is Normal.
  - "Priorities for whatever you add: {if_short} below {short} minutes, {if_long} above {long}, otherwise Normal."

before_corrections:
  - P.S.
  - "P.S. I've just read this back."
  - "Update, ten minutes later:"
  - "P.S. {other} has just rung."
change_day:
  - "{title} is due {day}, not when I said."
  - I got the date wrong on {title}, which should be {day}.
  - The deadline for {title} has moved to {day}.
change_priority:
  - Whatever the rule says, make {title} {priority} priority.
  - "{title} is an exception to the rule and should be {priority} priority."
  - Ignore the rule for {title} and put it in as {priority} priority.
change_title:
  - Where I wrote {mistake} I meant {title}, with the same details.
  - It should be {title}, not {mistake}. The rest stands.
  - Swap {mistake} for {title} and keep everything else about it.
withdraw:
  - Forget {title}, we don't need it after all.
  - Scratch {title}, as another team is taking it.
  - On second thoughts, leave {title} off.
change_news:
  - "I had one thing wrong above: {clause}."
  - Contrary to what I said, {clause}.
  - Correction, {clause}.
  - I was misinformed earlier, and in fact {clause}.
