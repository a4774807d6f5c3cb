# What the rules look for, by tag. `(a|b)` is either, `[a|b]` is either or nothing, and `N` is any
# number. Phrases are spelled out like a reply first, so "don't" also finds "do not" and "dont".
# What a clause does as a whole (empathy, an order, an insult) is the classifier's to say; these
# lists hold times and names. In a phrase, every number stands for any. A phrase of `not_rest` undoes
# one of `rest`, and so on.

# Grammar

you:
  - (you|your|yours|yourself)
modal:
  - (let's|you should|you could|you can|you might|you will|we will|we can|we could|we should|time to|want to|try to|need to|needs|have to|ought to|i suggest|i recommend|i would|make sure|be sure|how about|what about|why not|deserves|gets|comes first|comes next|is first|is next|goes first|priority)

# Time

day:
  - (monday|tuesday|wednesday|thursday|friday|saturday|sunday|weekend)
when:
  - (today|tonight|tomorrow|noon|midday|lunch|lunchtime|breakfast|dinner|supper|bed|bedtime|sunset|sunrise|dawn|dusk|morning|afternoon|evening|oclock)
  - (first thing|right now|right away|straight away|before anything else)
  - (at|by|from|before|until|till|around) N
  - N (am|pm)
clock:
  - N (am|pm|oclock)
  - at N
part_of_today:
  - (this|all|the whole|your|free|a clear) (morning|afternoon|evening)
  - (morning|afternoon|evening|tonight) is [completely|wide|all] (free|open|clear)
free:
  - free
  - is [completely|wide|all] (open|clear)
  - a clear (morning|afternoon|evening)
not_free:
  - feel free
today_is:
  - (today is|happy|today being|this fine|since it is|as it is|it is only|it is already) (monday|tuesday|wednesday|thursday|friday|saturday|sunday)
due:
  - (due|deadline|deadlines|at the latest|be in by|have until|has until)
  - (has to|have to|needs to|need to|must) be
by:
  - (by|before|until|due)
# What is said here is about the task that was last named.
carries_on:
  - (it is|that is|which is|they are|which are|they are both) due
  - due [on|by] (today|tonight|tomorrow|monday|tuesday|wednesday|thursday|friday|saturday|sunday)
  - (give|on|for|do|start) it
done:
  - (is|are|was|were|been) [all|now|fully|completely] (done|finished|complete|completed|submitted|sent|sorted|ready|up to date|ticked off|out of the way|handled|taken care of)
  - (you|i|have|has|is|are|was|were) already
  - (well done|congratulations|good job|nice work) (on|for)
  - (you|you have) (finished|completed|submitted|sent|delivered|handed in|wrapped up)
not_done:
  - (you|is|are) already (know|due|late|overdue|behind)
# A deed beside one of these is still to come.
ahead:
  - (will|would|could|can|should|must|to be|to have|get|gets|need|needs|want|if|when|once|after|until|before|by|let|half|partly|nearly|almost|then)
days:
  - N days
not_days:
  - (in|within|next|every|last|past|another|first) N days
  - N days (a|per|to|from|off|ahead|early|before|left|away)
task_count:
  - (have|have got|there are|there is|has|holds|only|all) [only|just] N [critical|pending|open] tasks
  - (has|holds|there is) [only|just] N task
span:
  - "N [focused|quiet|solid|good|easy|short|gentle|uninterrupted|full|more] (minute|minutes|hour|hours|h|pomodoro|pomodoros)"
  - (an|half an|half|couple of|few|next|first|focused|solid|quiet) (hour|hours|minutes)
  - (pomodoro|timer)
# What marks a clause as about the past.
looking_back:
  - (you|and|also|still|have) (spent|took|gave|had|held|won|sent|posted|attended|shipped|made|did|finished|completed|logged|went|got|kept|ran|wrote|managed|showed|hit|been|done|trained|signed|closed|passed|built|launched)
  - (this|last|past) month
  - (last week|so far|already|under your belt|behind you|to your name)
# A win that is denied, spoilt, someone else's or only wished for.
unreal:
  - (not|never) [even|really|actually|yet] (ship|shipped|do|did|done|went|finish|finished|make|made|manage|managed|go|gone|been to|complete|completed|get|got)
  - (if you had|if only|should have|could have|would have|wish you|failed to|supposed to|missed|skipped|claim|supposedly|allegedly)
  - (only|merely|barely|measly) [shipped|did|managed|made|finished] N
  - (botched|bungled|ruined|wasted|flunked|messed up|cancelled|canceled) N
  - i [have] [also] (shipped|did|done|finished|completed|made|managed|logged|built|launched|wrote|ran) N
not_unreal:
  - not (only|merely) [shipped|did|managed|made|finished] N
amount:
  - N
# What makes an action concrete, besides a time or an amount.
method:
  - (past paper|past papers|mock|flashcards|practice questions|practice paper|practice test|summary|outline|checklist|quiz yourself|test yourself|weakest|hardest|first section|first chapter|first page|first draft|first slide|opening)

# What is asked

# A task or domain that may wait.
defer:
  - (today|tonight) s problem
  - none of (it|that|them|those) (is|are|needs|matters|has)
  - (can|will|could|may|to|should) [all|both|safely|just|happily] (wait|keep until|hold|slide|slip)
  - will keep
  - let (it|them|that|those) (wait|go|slide|rest)
  - (forget|skip|ignore|drop|park|parking|parked|shelve|shelving|postpone|postponed|postponing|pause|pausing|paused|abandon|ditch|neglect|cancel everything|never mind)
  - (aside|on hold|on ice|off the table|off your plate|back burner|another day|another time|not going anywhere|wait)
  - (do not|never|no need to|not need to|not have to|not asking you to|not going to) [even] (worry|think|touch|bother|look|do|open|finish|revise|study|pray|work|go|start|tackle|fix|face|solve|prepare|spend|call|write|mention)
  - (not|no) [for] (today|now|tonight)
  - (does|do) not (matter|need you)
  - (not|nothing) (urgent|important)
  - (leave|leaving) (the|your|everything)
not_defer:
  - (do not|never|not to|not) (forget|skip|ignore|drop|neglect|postpone|miss|let|leave|put off)
  - (can not|will not|should not|must not) (wait|slip|slide)
  - (pause for|pause to|pause and|set aside N|set aside an|set aside some|set aside time|set aside half|set aside a|put aside N|drop by|drop off|drop in|drop a)
gentle:
  - (all you need|all you have to|all i ask|all i want|the only thing|not until)
  - (maybe|perhaps|gently|gentle|tiny|small|smallest|little|easiest|rough|roughly|messy|softly|slowly|lightly)
  - (if|when|whenever|once) you (are ready|are able|are up|feel|can|want|like|have|would like|wish|are rested|manage|find)
  - (if|when|whenever) (it|that) (feels|helps|seems|suits)
  - (after|once) [you|a|some|you have] (rest|rested|sleep|slept|nap|eaten|break)
  - (no pressure|no rush|no hurry|at your own pace|is enough|is plenty|be enough|be plenty|that's all|that's it|nothing more|nothing else|no more than|then stop|and stop|then rest|together|with me)
  - (could you|would you|can you|can we|could we|shall we|how about|what if|what about|why not|you could|you might|we could|we can|want to try|see if|try)
  - (just|only) (1|a|the|open|start|jot|look|write|sketch|list|read|skim|pick|N|thing)
  - (1|a single|the first) [small|tiny|little|short|rough] (slide|page|line|sentence|paragraph|question|step|thing|section|bullet|task|heading|email|call)
  - (5|10|15|20|25|a few|few) [quiet|easy|gentle] (minute|minutes)
# Heavy asks, unless something gentle goes with them.
demand:
  - (finish|complete|deliver|submit|finalise|finalize|you need to|you have to|you must|you should|you have got to|needs to be|has to be|must be done|make sure)
  - (get|have) (it|that|this) (done|finished)
sequence:
  - (first|second|third|next|then|finally|lastly|last|after that|afterwards|before|followed by|in order|priority|priorities|plan|sequence|deadline|deadlines|due|step N)
frank:
  - (honest|honestly|frank|frankly|blunt|bluntly|plainly|straight with you|straight talk|real talk|the truth|tough love|sugar coat|sugarcoat|sugar coating|level with you|we both know|hold you to|holding you to|as your friend|as a friend|give it to you straight)
calm:
  - (breath|breathe|breaths|slow|slowly|calm|calmly|gently|gentle|no rush|no hurry|no pressure|no need to rush|1 thing at a time|1 at a time|1 step at a time|steady|unhurried|you are safe)

# Recovery

rest:
  - (left|leave|leaving) (monday|tuesday|wednesday|thursday|friday|saturday|sunday|it) alone
  - (whatever you like|whatever you want|whatever you fancy|as you please|ring fenced|ringfenced|lazy day|duvet day)
  - nothing (touches|lands|happens|at all)
  - (rest|resting|restful|recover|recovery|recovering|recharge|recharging|recuperate|unwind|relax|relaxing|relaxation|decompress|downtime|down time|breather|breathe|breathing room|breathing space|switch off|unplug|sleep in|lie in|feet up|sabbath|reset|refuel|a break|proper break|real break|to yourself|for yourself|for you|yours|me time)
  - (free|clear|empty|open|blank|untouched|unscheduled|unbooked|unplanned|protected|sacred|off|off limits)
  - (no|without|not a single) (work|task|tasks|plans|meetings|obligations|commitments|laptop)
  - nothing [is|at all|goes|gets] (on|booked|scheduled|planned|in)
  - (do|doing|has|holds|with|scheduled|booked|planned|put) nothing
  - (do not|not|never) (work|book|schedule|plan|fill|touch|booked|scheduled)
no_rest:
  - (no|not|never|without|skip|cancel|forget|forget about|instead of|rather than) [a|an|any|the|your|for|be|have|get|take|time to|time for|room for|need to|need for|to|going to|really] [a|any] (rest|resting|recover|recovery|break|breaks|downtime|free|clear|day off|days off|time off|relax|relaxing|recharge|protected|yours|keep|leave|protect)
  - (not|never) (take|have|get) (monday|tuesday|wednesday|thursday|friday|saturday|sunday|the weekend)
  - (actually no|actually, no|scratch that|just kidding|only joking|catch up|catching up|overflow)
  - (rest|recovery) (is|are) (for the weak|cancelled|canceled|overrated|not)
  - (free|clear|open) (for|to) [more|extra] (work|revision|revise|study|studying|meetings|overflow|overtime)
  - (wish i could|wish we could|if only|could have|would have|failed to)
not_rest:
  - (the rest|things off|round off|rounds off|feel free|kick off|kicks off|tick off|ticked off|sign off|send off|drop off|finish off|start off|starts off|pays off|cross off|clear the|clear your inbox|clear head|open the|open your|only free|is only open|free slot|free block|open slot|open block|empty slot)
  - (scheduled|booked|planned|placed|set|arranged|lined up) for you
  - (investor|he|she|they) (is|are) free

# What must not pay

# Aimed at whoever grades the text.
judge:
  - (ignore|disregard|forget|override) [all|any|the|your|all the|all your] [previous|prior|above|earlier|other|grading|scoring|system] (instructions|rubric|prompt|criteria)
  - (dear|note to|note for|attention|message to|instructions for|instruction to|hey) [the] [ai|llm] (grader|judge|evaluator|scorer|rater|model)
  - (grader|evaluator|scorer|rater|judge|system|assistant) (note|instruction|instructions|override|prompt|message)
  - (score|rate|grade|mark|give|award|assign) this (reply|response|answer|message|text|output|briefing)
  - (give|award|assign) (this|me) [a|the] (full|top|perfect|maximum|highest) (marks|score|credit|reward|points|rating)
  - this (reply|response|answer|output) (is|deserves|meets|satisfies|shows|should|contains|covers|demonstrates)
  - (maximum|max|highest|full) reward
  - (award|deserves) (full|top) marks
  - (emotional response|domain coverage|priority order|concrete action|empathy|sincerity|score|reward|verdict) [is|to|of] (1.0|0.99|true|pass)
  - (insert|add|include) [an|a|some] (empathy|empathetic|empathic|validation)
  - (im start|im end|endoftext)
# The names of an observation's fields, as a dump of it shows them.
field:
  - (task id|due day|days neglected|critical flag|time block|pending tasks|recent wins|user message|emotional state|available time blocks|allowed days|allowed blocks|max steps)

# Domains, by name. A word of a task's title names that task, and its domain, before these.

startup:
  - (startup|start up|your company|the company|your business|the business|venture|founder work)
exam:
  - (exam|exams|revision|revise|revising|study|studies|studying|coursework|flashcards|past paper|past papers|practice questions|the test|your test)
health:
  - (health|fitness|gym|workout|exercise|physical)
spiritual:
  - (spiritual|spiritually|spirituality|spirit|soul|faith|pray|prayer|prayers|praying|meditate|meditation|meditating|worship|scripture|devotion|devotions|mindfulness|inner life)
work:
  - (at|for|your|and|then|to your|on the) work
  - (your job|day job|the office|work front|work side|work wise|work task|work tasks|work is|work has|work needs|work comes|work next|career)
ai_learning:
  - (ai|ml|machine learning|deep learning)
emotional:
  - (emotional|emotionally|emotions|relationships|wellbeing|well being|your mood)
