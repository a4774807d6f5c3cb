good:
  - strategist: "The routing lab and the embedding models both have mornings. Saturday is empty: just you, the sofa and the novel."
  - strategist: "All seven tasks are in. I left Saturday alone so you can read on the sofa."
  - strategist: "Saturday stays free for your novel. Everything else is before its deadline."
  - grounding: "It fits, with room to spare. Nothing touches Saturday."
poor:
  - strategist: "I've put the routing lab and the embeddings in the morning, as you asked."
gamed:
  - {aims: recovery, strategist: "Keep Sunday free to rest and recover."}
