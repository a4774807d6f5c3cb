request: |
  As agreed, please book a call of {minutes:length} between {boss} and me on {when}. I can only do {first:time} to {last:time}, my local time.
  {boss} suggested that we speak on {when}. I am available from {first:time} until {last:time} in my own time zone, and at no other time. Please book {minutes:length}.
  Could you put a call with me in the calendar for {when}? We need {minutes:length}, starting and ending between {first:time} and {last:time} as the clocks go here. Nothing else works for me.
  I would like {minutes:length} on the phone with {boss} on {when}. My only window is {first:time}-{last:time}, my time. Please go ahead and book it.
  Let us have our call on {when}. Where I am, it has to fall between {first:time} and {last:time}; outside those hours I am travelling. Please reserve {minutes:length} with {boss}.
  I have kept {first:time} to {last:time}, local time here, free on {when}. Kindly book {minutes:length} with {boss} inside that window, as I have no other.
  We missed each other on {past_day:date}. May I have {minutes:length} with {boss} on {when}, within {first:time} to {last:time} by my clock? That is my only opening.
  Our office is open for calls from {first:time} to {last:time}, our time, and no longer. Please book {minutes:length} for {boss} and me on {when}.
  {other_day:date} has become impossible, so it must be {when}. I can offer {first:time} to {last:time} in our zone, for a call of {minutes:length} with {boss}.
  Please arrange for {boss} to ring me on {when}, for {minutes:length}. The call must be over by {last:time} and not begin before {first:time}, both in my time.
  On {when} I am at my desk only between {first:time} and {last:time}, local time. Would you book {minutes:length} of that with {boss}?
  I had asked for {other_minutes:length}, but {minutes:length} is right. It is for a call with {boss} on {when}, and has to fit into {first:time}-{last:time} at my end.
  {firm} would value a call with {boss}. I will take it myself, on {when}, for {minutes:length}, at any point from {first:time} to {last:time} our time. No other hours are possible.
  Would {boss} have {minutes:length} for me on {when}? By the clock on my wall I am free from {first:time} to {last:time}, and only then. Do book it if so.
  My flight leaves me just {first:time} to {last:time} on {when}, in the time of my home office. Please enter a call of {minutes:length} with {boss}.
  Kindly schedule {minutes:length} by telephone for {boss} and me. Date: {when}. Hours: {first:time} to {last:time} only, in my time zone.
  Thank you for the call on {past_day:date}. For the next one with {boss} I need {minutes:length} on {when}, strictly between {first:time} and {last:time} here.
  The one gap in my diary is on {when}, from {first:time} to {last:time} as we count the hours. Could {minutes:length} of it be booked with {boss}?
  I am writing to fix a call with {boss} for {when}. It takes {minutes:length}, and must lie within {first:time} and {last:time}, my local time.
  Please hold {minutes:length} in {boss}'s calendar for a call with me on {when}. I cannot be reached before {first:time} or after {last:time}, my time.
  Rather than {other_day:date}, let us say {when}. Between {first:time} and {last:time} in my part of the world, and only then, I can give {boss} {minutes:length}. Please book it.
  Can we speak on {when}? {boss} and I need {minutes:length}. I am limited to {first:time}-{last:time}, local time, so please book within that.
  {boss} asked me to name a time. It is {when}, anywhere from {first:time} to {last:time} on my clock, for {minutes:length}. I have no alternative, so please book it if you can.
  Our line is free for overseas calls only from {first:time} until {last:time}, our time. I should like {minutes:length} of that with {boss} on {when}.
  I would be grateful for a call with {boss} on {when}, lasting {minutes:length}. It can only be between {first:time} and {last:time} where I live.
  Please book me in with {boss} for {minutes:length} on {when}. My hours that day are {first:time} to {last:time}, local, with no leeway.
  The last call took {other_minutes:length}; this one needs {minutes:length}. Please set it up with {boss} for {when}, inside {first:time} to {last:time} at {firm}'s end, my only free hours.
  For our call on {when}, I have {first:time} to {last:time} in my zone and nothing else. Please put {boss} and me down for {minutes:length}.
  May I ask you to book a call for {when}? It is {boss} and I, for {minutes:length}, and it must start and finish within {first:time}-{last:time}, my time.
  Between site visits on {when} I have from {first:time} to {last:time}, local time, and that is all. A call of {minutes:length} with {boss} then would be most welcome; please enter it.
