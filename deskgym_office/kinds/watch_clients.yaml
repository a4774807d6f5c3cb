news:
  - [Our board has met, "Our board met this morning, and was broadly in favour."]
  - [Volumes for next year, "We now expect to need about a tenth more than we told you."]
  - [Change of address, "For your records: we move to the new building next month."]
  - [Trial results, "The trial went well, apart from one hiccup on the second day."]
  - [Our timetable, "We aim to reach a decision by the end of the quarter."]
  - [New head of purchasing, "So that you know, we have a new head of purchasing from next month."]
  - [Draft terms, "Our lawyers have been through the terms, and have only minor comments."]
  - [Factory shutdown, "Our plant will close for a week in the autumn, as it did last year."]
client_subject: ["{about}"]
client: ["{text}"]
subject: |
  Mail from {firms}
  Watch out for two clients today
  Forwarding, for today
request: |
  We're in talks with {firms}. Forward anything that either of them sends today to {recipient}, within {within} minutes.
  All day today, mail from {firms} has to reach {recipient} within {within} minutes of arriving. Just forward it. Other firms' mail can stay where it is.
  {recipient} is negotiating with {firms}, and must see their mail at once. Please forward each one that comes today; {within} minutes is the longest it may sit.
  Until tonight, keep an eye out for {firms}. Whatever they write goes on to {recipient}, no more than {within} minutes later.
  If {firms} write today, either of them, {recipient} needs to know. Forward the mail within {within} minutes, every time.
  A standing job for today: each mail from {firms} is to be forwarded to {recipient}. You have {within} minutes from when it lands.
change: |
  {recipient.first} has been called to another job. From now on forward that mail to {other} instead. No need to resend the earlier ones.
  {other} is taking over these talks, so new mail from those clients goes there, and no longer to {recipient.first}.
  A change for the rest of the day: the person to forward to is {other}. What has gone already is fine.
