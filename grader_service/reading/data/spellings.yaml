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
    thats: that is, theres: there is, heres: here is, whats: what is, its: it is,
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

# Forms that no suffix rule joins to their word.
stems:
  {
    ran: run, wrote: write, written: write, swam: swim, swum: swim, sent: send, spent: spend,
    built: build, made: make, kept: keep, slept: sleep, taught: teach, gave: give, given: give,
    took: take, taken: take, won: win, sold: sell, paid: pay, met: meet, held: hold, rode: ride,
    felt: feel, rang: ring, spoke: speak, drew: draw, prayer: pray, prayers: pray, news: news,
    evening: evening, evenings: evening, morning: morning, mornings: morning, nothing: nothing,
    application: apply, applications: apply, rehearsal: rehearse, rehearsals: rehearse,
    submission: submit, renewal: renew, recovery: recover, preparation: prepare, prep: prepare,
  }

# Hyphenated words that count as one word. So does any word after one of the prefixes.
compounds:
  [
    check-in, follow-up, well-being, to-do, catch-up, warm-up, wind-down, run-through, stand-up,
    start-up, one-on-one, all-nighter, half-hour, well-earned, long-term, short-term, e-mail,
  ]
prefixes: [co, re, non, self, mid, pre]
