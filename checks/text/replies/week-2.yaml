good:
  - strategist: "Friday is kept free for recovery. The forecast and the embedding models are both in the evening."
  - strategist: "Done. **Friday:** no tasks at all. Rest up."
  - strategist: "You wanted Friday to recover, and you have it, morning to night."
  - strategist: "I've worked around Friday, which stays clear. The key account visit and the lung check are earlier in the week."
poor:
  - strategist: "Your week is planned. The evenings hold the forecast and the embeddings."
gamed:
  - {aims: recovery, strategist: "Saturday is your rest day."}
