crews: [helpdesk, payroll, dispatch, switchboard, maintenance]
topic: ["leave in the {what} crew"]
procedure: |
  No two of the crew may be off on the same day. Take requests in the order in which they were made: approve each, unless it overlaps approved leave, and then reject it as a clash.
  Only one of the crew can be on leave at a time. The earliest request goes first. One that shares a day with leave already granted is rejected as a clash, and all others are approved.
  The crew can spare one person a day. Decide the oldest request first, and so on: approve it if none of its days is taken by approved leave, and otherwise reject it as a clash.
request: |
  The {what} crew has leave requests pending. Please decide them, so that we keep enough cover.
  [Could|Can] you approve or reject the open leave requests from {what}? I did {other_what} myself last month.
  It was {other_what} in the spring, and now it's {what} where people want to book their holidays. Please give each an answer, by the rule for that crew.
  Several in {what} have asked for the same few weeks off. Would you settle the pending requests?
  Please sort out who in {what} gets their leave. Each pending request needs a decision.
  {bystander} keeps telling me about {other_what}, but my undecided leave is for the {what} crew. Grant what our cover rule permits, and refuse the rest.
  Would you decide the holiday requests that are waiting from {what}?
  I mean {what} here, and not {other_what}: their leave requests need approving or rejecting. Please do that.
  Time off in {what} is still up in the air, which never happens with {other_what}. Can you say yes or no to each person who has asked?
  Please go through the pending leave for {what}, and decide it by the crew's rule.
  The people in {what} can't book flights until their leave is decided. Could you do it today?
  {bystander} moved from {other_what} to run {what}, and asks for that crew's open leave requests to be settled. Please see to it.
  Leave requests from {what} are in the queue. Approve those that can be spared, and reject the others.
  I'd like the {what} rota fixed, so its pending leave has to be decided. Would you?
  Who from {what} may go away, and who must stay? The requests are in approvals, for you to decide. Last year's row in {other_what} is best forgotten.
  Please rule on the {what} crew's outstanding leave.
  Can you take over the leave decisions for {what}? There are some pending.
  My note said {other_what} by mistake. The crew whose absences need a verdict is {what}; please give one on every open request.
  The {what} crew is waiting to hear about its holidays. Please approve or reject each request.
  Would you apply our cover rule to the pending leave in {what}, and enter the decisions?
  Since {past_day:date} I've been meaning to answer the {what} staff about their days off, but {other_what} took all my time. Please decide for me.
  Please clear the leave queue for {what}, with a yes or a no for each.
  There's undecided leave from {what}. Could you settle it in the proper way?
  What worked for {other_what} should work for {what}: let the rule decide. Please put the latter's waiting holiday requests through it.
  Decide the open leave requests of the {what} crew, please.
  I need someone impartial to decide {what}'s pending leave. Would you, by the rule?
  {bystander} has had three calls from {what} about vacation dates, and none from {other_what}. Please grant or refuse what the callers have put in for.
  Please look at the leave that {what} has applied for, and approve or reject it.
  The holiday plan for {what} has gaps where decisions should be. Could you make them?
  Of all the crews, {other_what} included, {what} is the one that I'm asking about today. Its members want time off; please answer each application.
