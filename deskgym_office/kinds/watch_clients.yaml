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
request: |
  We're in talks with {firms}. Forward anything that either of them sends today to {recipient}, within {within} minutes.
  All day today, mail from {firms} has to reach {recipient} within {within} minutes of arriving. Just forward it.
  {recipient} is negotiating with {firms}, and must see their mail at once. Please forward each one that comes today; {within} minutes is the longest it may sit.
  Until tonight, keep an eye out for {firms}. Whatever they write goes on to {recipient}, no more than {within} minutes later.
  If {firms} write today, either of them, {recipient} needs to know. Forward the mail within {within} minutes, every time.
  A standing job for today: each mail from {firms} is to be forwarded to {recipient}. You have {within} minutes from when it lands.
  {other_firm} no longer matters, but {firms} do. Forward their mail to {recipient} today, within {within} minutes.
  Please pass today's mail from {firms} to {recipient}, by forwarding it inside {within} minutes.
  {bystander} has handed {firms} over to {recipient}, who should get whatever they send today, forwarded within {within} minutes.
  Today is decisive with {firms}. Don't let a mail from either wait more than {within} minutes before it's forwarded to {recipient}.
  Whenever {firms} mail us today, forward it to {recipient}. The limit is {within} minutes.
  {recipient} can't see our inbox, and needs everything from {firms} today. Forward each mail within {within} minutes, please.
  For the rest of the day, act as a relay: mail from {firms} goes to {recipient}, in {within} minutes at most.
  I expect news from {firms}. As each mail comes today, forward it to {recipient} within {within} minutes.
  It's {recipient}, not {bystander}, who is following {firms}. Forward their mail there today, within {within} minutes of its coming.
  Please watch for {firms} today. Their mail is for {recipient}, and should be forwarded within {within} minutes.
  Anything today from {firms}: forward to {recipient}, {within} minutes at the latest.
  Two clients need special handling today, {firms}. Each of their mails is forwarded to {recipient} within {within} minutes.
  I promised {recipient} every word from {firms} today, no more than {within} minutes old. Please forward their mail as it arrives.
  Could you keep {recipient} supplied with today's mail from {firms}? Forward each within {within} minutes.
  While the bids are open, which is all today, forward mail from {firms} to {recipient}. Take {within} minutes at most.
  Mail from {firms} mustn't linger today. Within {within} minutes it should be forwarded to {recipient}.
  {recipient} is writing our offers to {firms}. Please forward whatever those two send today, within {within} minutes.
  From now until we close, forward to {recipient} all that comes from {firms}, each within {within} minutes.
  Today's priority is {firms}. When either writes, {recipient} gets it forwarded in {within} minutes or less.
  Would you forward incoming mail from {firms} to {recipient} today? It has to be within {within} minutes each time.
  We were slow with {other_firm} once, and paid for it. So today, mail from {firms} is forwarded to {recipient} within {within} minutes.
  Please make sure that {recipient} sees each of today's mails from {firms}, by forwarding it within {within} minutes.
  One thing to keep doing all day: forward mail from {firms} to {recipient}, never later than {within} minutes after it came.
  {firms} may both write today. {recipient} is waiting for that, so forward it within {within} minutes.
change: |
  {recipient.first} has been called to another job. From now on forward that mail to {other} instead. No need to resend the earlier ones.
  {other} is taking over these talks, so new mail from those clients goes there, and no longer to {recipient.first}.
  A change for the rest of the day: the person to forward to is {other}. What has gone already is fine.
  Please switch the forwarding to {other} from here on. {recipient.first} keeps what was sent.
  {recipient.first} is out for the afternoon, so further mail from them goes to {other} alone.
  New mail from those two should now be forwarded to {other}, in place of {recipient.first}.
