crews: [helpdesk, payroll, dispatch, switchboard, maintenance]
topic: ["leave in the {what} crew"]
procedure: |
  No two of the {what} crew may be off on the same day. Take requests in the order in which they were made: approve each, unless it overlaps approved leave, and then reject it as a clash.
  Only one person from {what} can be on leave at a time. The earliest request goes first. One that shares a day with leave already granted is rejected as a clash, and all others are approved.
  The {what} crew can spare one person a day. Decide the oldest request first, and so on: approve it if none of its days is taken by approved leave, and otherwise reject it as a clash.
subject: |
  Leave requests from {what}
  {what:capital} holidays
  Time off in {what}
request: |
  The {what} crew has leave requests pending. Please decide them, so that we keep enough cover.
  [Could|Can] you approve or reject the open leave requests from {what}? They can't all go at once.
  People in {what} want to book their holidays, and are waiting for an answer. Please give each one, by the rule for that crew.
  Several in {what} have asked for the same few weeks off. Would you settle the pending requests?
  Please sort out who in {what} gets their leave. Each pending request needs a decision.
  I have undecided leave for the {what} crew. Grant what our cover rule permits, and refuse the rest.
