mornings: [take my father to the hospital, go to my son's class assembly, drive my sister to the airport, help my daughter move into her flat]
afternoons: [watch my daughter's school play, be at my son's swimming final, cook for our anniversary, visit my mother on her birthday]
note_subject: |
  Keep in mind for {day:date}
  A promise at home
  Private: {day:date}
arrives: |
  I've promised to {promise} on {day:date}, so I won't be in until {edge:time}. Don't put that in the calendar, but book nothing earlier.
  On {day:date} I'm going to {promise}, and will be here at {edge:time}. It stays out of the calendar; just let nobody in before then.
  No meetings before {edge:time} on {day:date}, whoever asks: I said that I'd {promise}. No calendar entry, please.
leaves: |
  I've promised to {promise} on {day:date}, so I'm leaving at {edge:time} sharp. Don't put that in the calendar, but book nothing that runs later.
  On {day:date} I'm going to {promise}, and must be out of the door at {edge:time}. It stays out of the calendar; just let nothing end after that.
  Everything on {day:date} has to be over by {edge:time}, whoever asks: I said that I'd {promise}. No calendar entry, please.
subject: |
  Time with {boss.first}
  An hour on {day:date}
  Can you squeeze me in?
request: |
  Please book me an hour with {boss.first} on {day:date}. It's the only day that I can do.
  I have some drafts to go through with {boss.first}, which takes an hour. Could you put it in on {day:date}? Other days are no use.
  {boss.first} told me to get an hour in the diary. It has to be {day:date}; pick any time that works.
  Would you find sixty minutes for {boss.first} and me on {day:date}, and not on any other day?
  I owe {boss.first} an update, which will take an hour. Please put us down for {day:date}; I can't do another day.
  Any chance of an hour with {boss.first} on {day:date}? If there's a time that works, just book it. It's that day or nothing.
