# Ways of writing one thing, and the way that the reader keeps. Every value is quoted where YAML
# would take it for a number or a truth value.

# Whole words.
words:
  {
    "can't": can not, cant: can not, cannot: can not, "won't": will not, wont: will not,
    "shan't": shall not, "ain't": is not, aint: is not, "let's": let us, lets: let us,
    "it's": it is, "that's": that is, "there's": there is, "here's": here is, "what's": what is,
    "who's": who is, "he's": he is, "she's": she is, "how's": how is, "everything's": everything is,
    "nothing's": nothing is, "nobody's": nobody is, "everyone's": everyone is,
    dont: do not, doesnt: does not, didnt: did not, isnt: is not, arent: are not, wasnt: was not,
    havent: have not, hasnt: has not, shouldnt: should not, wouldnt: would not, couldnt: could not,
    im: i am, ive: i have, youre: you are, youve: you have, youll: you will, youd: you would,
    thats: that is, theres: there is, heres: here is, whats: what is, 
    u: you, ur: your, ya: you, r: are, pls: please, plz: please, tho: though, rn: right now,
    tmrw: tomorrow, gonna: going to, wanna: want to, gotta: have to, kinda: kind of, cuz: because,
    fwiw: for what it is worth, tbh: to be honest, imo: i think, omg: oh, btw: also, ppl: people,
    bc: because, ok: okay, alright: all right, "o'clock": oclock,
    min: minutes, mins: minutes, hr: hours, hrs: hours, twice: 2 times, thrice: 3 times,
    mon: monday, tue: tuesday, tues: tuesday, wed: wednesday, weds: wednesday, thu: thursday,
    thur: thursday, thurs: thursday, fri: friday, saturdays: saturday, sundays: sunday,
    mom: mum, mother: mum, father: dad, prioritize: prioritise, recognize: recognise,
    practise: practice, counselor: counsellor, gray: grey, color: colour, judgement: judgment,
    kilometers: km, kilometres: km,
    zero: "0", one: "1", two: "2", three: "3", four: "4", five: "5", six: "6", seven: "7",
    eight: "8", nine: "9", ten: "10", eleven: "11", twelve: "12", thirteen: "13", fourteen: "14",
    fifteen: "15", sixteen: "16", seventeen: "17", eighteen: "18", nineteen: "19", twenty: "20",
    thirty: "30", forty: "40", fifty: "50", sixty: "60", seventy: "70", eighty: "80", ninety: "90",
    dozen: "12", million: "1000000", billion: "1000000000",
  }

# What follows an apostrophe.
endings: { re: are, ve: have, ll: will, d: would, m: am, s: s }

# The stems of forms that no suffix rule gives.
stems:
  {
    ran: run, wrote: writ, written: writ, swam: swim, swum: swim, sent: send, spent: spend,
    built: build, made: mak, kept: keep, slept: sleep, taught: teach, gave: giv, given: giv,
    took: tak, taken: tak, won: win, sold: sell, paid: pay, met: meet, held: hold, rode: rid,
    felt: feel, ridden: rid, drawn: draw, sat: sit, bought: buy, saw: see, seen: see, found: find,
    went: go, gone: go, did: do, done: do, got: get, rebuilt: rebuild, rewritten: rewrit,
    rang: ring, spoke: speak, drew: draw, prayer: pray, prayers: pray, news: news,
    evening: evening, evenings: evening, morning: morning, mornings: morning, nothing: nothing,
    application: appli, applications: appli, rehearsal: rehears, rehearsals: rehears,
    submission: submit, renewal: renew, recovery: recover, preparation: prepar, prep: prepar,
  }

# Hyphenated words that count as one word, and prefixes that join any.
one_word: >-
  (?x) (?<![a-z-]) (?: check-in | follow-up | well-being | to-do | catch-up | warm-up | wind-down
  | run-through | stand-up | start-up | one-on-one | all-nighter | half-hour | well-earned
  | long-term | short-term | e-mail | (?:co|re|non|self|mid|pre)-[a-z]+ ) (?![a-z-])

# Patterns, and what replaces them, in order. Those that run over a whole text open with a plain
# character or a set of them, which is several times faster.
in_text:
  '\r\n?': "\n"
  '\n(?<=[^\n]{59}[a-z,]\n)(?=[a-z])': " " # a line that an editor wrapped
  '[\n.!(](?:(?<=[\n(])[ \t>#*_]{0,12}| )[0-9]{1,2}[.)\u20e3][*_]{0,2}[ \t]': "\n" # a list's number
  ': 1[.)] ': "\n"
  ',(?= (?:A|[A-Z][a-z'']{1,18}(?<!day)),? [a-z])': . # a capital opens a sentence
  ':(?= [A-Z][a-z'']+(?: [a-z'']+){1,2}[.!?])': . # one that is too short to be a clause
  '\?(?=["”] [a-z])': "" # a question that is quoted
# Between spaces.
in_chunk:
  '[\u0300-\u036f\u00ad\ufe00-\ufe0f]': "" # accents
  '(?<=[a-z]{2})(?=[A-Z])': " " # camel case
  '(?i)\b(?:([ap])\.(m)\b|(e)\.(g)\.|(dr|mr|mrs|ms|vs|ch)\.)': '\1\2\3\4\5'
  '\b(?:Sat|SAT|sat(?=:))\b': saturday
  '\b(?:Sun|SUN|sun(?=:))\b': sunday
  '[\U0001f644\U0001f3bb]|^/s\b': . sarcasm.
  '[!?]|\.(?![0-9])|(?<![0-9])\.': "\n"
  '[—|()\[\]\u2600-\u27bf\U0001f300-\U0001faff]|--|^-$|:(?![0-9])': ;
in_spelled:
  '0 (?<= [2-9]0 )(?=[1-9] )': "" # twenty-two
  ' a couple ': ' 2 '
  ' at midnight ': ' at 12 am '
  ' next (?:week|month) ': ' nextweek '
  '\n(?<=[a-z] \n) not \n': "\n sarcasm \n"
