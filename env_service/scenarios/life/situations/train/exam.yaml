family: life
situations:
  - domain: exam
    in_trouble: [the tax paper is close and half unread, mock marks are below the pass line]
    going_well: [on track for the accountancy papers, mock marks are rising]
    setback: "I got 38 percent on the tax mock, and the pass mark is 50."
    tasks:
      - title: Revise the tax chapters
        aliases: [tax, revision]
      - title: Sit the audit mock
        aliases: [mock, audit]
      - title: Attend the accountancy tutorial
        aliases: [tutorial]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [evening]
    wins:
      - {text: "{n} practice papers finished", low: 3, high: 12}
      - {text: "{n} chapters revised this month", low: 4, high: 15}
  - domain: exam
    in_trouble: [pharmacology is not sticking, the anatomy viva is near]
    going_well: [the flashcards are up to date, anatomy feels solid]
    setback: I blanked on a basic anatomy question in front of the whole group.
    tasks:
      - title: Drill the pharmacology flashcards
        aliases: [flashcards, pharmacology]
      - title: Rehearse the anatomy viva
        aliases: [viva, anatomy]
      - title: Join the dissection class
        aliases: [dissection]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} flashcards learned", low: 120, high: 600}
      - {text: "{n} mock vivas passed", low: 2, high: 6}
  - domain: exam
    in_trouble: [the bar exam outlines are unfinished, contract law is a blur]
    going_well: [keeping pace with bar prep, essays are getting quicker]
    setback: My practice essay came back covered in red.
    tasks:
      - title: Outline the contract law syllabus
        aliases: [contract law, outline]
      - title: Write the torts essay
        aliases: [torts, essay]
      - title: Memorise the evidence rules
        aliases: [evidence]
    wins:
      - {text: "{n} timed essays written", low: 5, high: 22}
      - {text: "{n} subjects outlined", low: 3, high: 9}
  - domain: exam
    in_trouble: [the thesis chapter is weeks late, the supervisor is asking for pages]
    going_well: [the thesis is moving, the supervisor liked the last draft]
    setback: My supervisor said the whole chapter needs to be rethought.
    tasks:
      - title: Redraft the thesis chapter
        aliases: [thesis, chapter]
      - title: Tidy the bibliography
        aliases: [bibliography, citations]
      - title: Meet the thesis supervisor
        aliases: [supervisor]
        topic: the supervisor meeting
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} thesis pages written", low: 12, high: 48}
      - {text: "{n} sources summarised", low: 8, high: 35}
  - domain: exam
    in_trouble: [the German oral is near and speaking is weak, grammar drills have lapsed]
    going_well: [German is coming along, listening scores are good]
    setback: I froze in my German lesson and couldn't finish one sentence.
    tasks:
      - title: Practise the German oral
        aliases: [German, oral]
      - title: Review the grammar tables
        aliases: [grammar]
      - title: Do the listening comprehension
        aliases: [listening]
    wins:
      - {text: "{n} German words learned", low: 80, high: 450}
      - {text: "{n} German lessons finished", low: 6, high: 20}
  - domain: exam
    in_trouble: [the statistics final is close, three problem sets are missing]
    going_well: [problem sets are in on time, statistics is making sense]
    setback: I spent four hours on one statistics problem and still got it wrong.
    tasks:
      - title: Solve the statistics problem set
        aliases: [statistics, problem set, stats]
      - title: Reread the probability notes
        aliases: [probability]
      - title: Attend the calculus seminar
        aliases: [calculus, seminar]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} problem sets handed in", low: 4, high: 11}
      - {text: "{n} quizzes passed", low: 2, high: 6}
  - domain: exam
    in_trouble: [the networking certificate expires soon, practice scores are stuck]
    going_well: [the certification labs are on schedule, subnetting is second nature now]
    setback: "I failed the certification by two marks, again."
    tasks:
      - title: Repeat the subnetting drills
        aliases: [subnetting]
      - title: Finish the routing lab
        aliases: [routing, lab]
      - title: Book the certification resit
        aliases: [resit, certification]
    wins:
      - {text: "{n} labs completed", low: 5, high: 24}
      - {text: "{n} practice tests passed", low: 2, high: 7}
  - domain: exam
    in_trouble: [the civil service entrance is near, history is barely started]
    going_well: [the entrance syllabus is mostly covered, the study group is helping]
    setback: Everyone in my study group is a month ahead of me.
    tasks:
      - title: Summarise the modern history unit
        aliases: [history]
      - title: Attempt the reasoning paper
        aliases: [reasoning]
      - title: Lead the geography study group
        aliases: [geography, study group]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} syllabus units covered", low: 6, high: 21}
      - {text: "{n} past papers attempted", low: 3, high: 14}
