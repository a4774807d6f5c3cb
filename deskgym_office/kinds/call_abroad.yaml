subject: |
  Call with {firm}
  Arranging our call
  A call across time zones
request: |
  As agreed, please book a call of {minutes:length} between {boss} and me on {when}. I can only do {first:time} to {last:time}, my local time.
  {boss} suggested that we speak on {when}. I am available from {first:time} until {last:time} in my own time zone, and at no other time. Please book {minutes:length}.
  Could you put a call with me in the calendar for {when}? We need {minutes:length}, starting and ending between {first:time} and {last:time} as the clocks go here. Nothing else works for me.
  I would like {minutes:length} on the phone with {boss} on {when}. My only window is {first:time}-{last:time} (my time, not yours). Please go ahead and book it.
  Let us have our call on {when}. Where I am, it has to fall between {first:time} and {last:time}; outside those hours I am travelling. Please reserve {minutes:length} with {boss}.
  Following up on our exchange: I have kept {first:time} to {last:time}, local time here, free on {when}. Kindly book {minutes:length} with {boss} inside that window, as I have no other.
