family: life
situations:
  - domain: ai_learning
    in_trouble: [four lectures behind on the deep learning course, the course assignment is late]
    going_well: [keeping up with the deep learning course, one lecture ahead]
    setback: I watched the same lecture three times and understood none of it.
    tasks:
      - title: Watch the transformers lecture
        aliases: [transformers, lecture]
      - title: Code the backpropagation assignment
        aliases: [backpropagation, backprop]
      - title: Join the cohort livestream
        aliases: [livestream, cohort]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [evening]
    wins:
      - {text: "{n} lectures finished", low: 5, high: 18}
      - {text: "{n} assignments submitted", low: 2, high: 7}
  - domain: ai_learning
    in_trouble: [the fine-tuning run keeps diverging, the GPU credits expire soon]
    going_well: [the small model is training nicely, the loss is going down]
    setback: My training job crashed overnight and saved nothing.
    tasks:
      - title: Debug the fine-tuning script
        aliases: [fine-tuning, finetuning]
      - title: Label the sentiment dataset
        aliases: [dataset, labelling]
      - title: Plot the loss curves
        aliases: [loss curves]
    wins:
      - {text: "{n} models trained", low: 3, high: 12}
      - {text: "{n} examples labelled", low: 200, high: 900}
  - domain: ai_learning
    in_trouble: ["due to present at the reading group, and hasn't read it", the arXiv pile keeps growing]
    going_well: [reading one AI preprint a week, the reading group is fun]
    setback: I was the only one at the reading group who couldn't follow the maths.
    tasks:
      - title: Read the diffusion preprint
        aliases: [diffusion, preprint]
      - title: Annotate the attention survey
        aliases: [survey]
      - title: Attend the AI reading group
        aliases: [reading group]
        days: [wednesday, thursday, friday, saturday, sunday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} preprints read this season", low: 4, high: 17}
      - {text: "{n} reading group talks given", low: 2, high: 5}
  - domain: ai_learning
    in_trouble: [the Kaggle contest closes soon with no entry, the leaderboard score is stuck]
    going_well: [climbing the Kaggle leaderboard, the baseline is solid]
    setback: I dropped four hundred places on the leaderboard overnight.
    tasks:
      - title: Upload the Kaggle entry
        aliases: [Kaggle]
      - title: Tune the boosting baseline
        aliases: [boosting, baseline]
      - title: Clean the feature notebook
        aliases: [notebook]
    wins:
      - {text: "{n} Kaggle entries uploaded", low: 6, high: 30}
      - {text: "{n} contest medals won", low: 2, high: 4}
  - domain: ai_learning
    in_trouble: [the chatbot side project is broken, retrieval returns nonsense]
    going_well: [the chatbot answers sensibly, retrieval works well enough]
    setback: The chatbot I built invented an answer the moment I showed it to someone.
    tasks:
      - title: Repair the retrieval chatbot
        aliases: [chatbot, retrieval]
      - title: Compare the embedding models
        aliases: [embeddings, embedding]
      - title: Attend the LLM meetup
        aliases: [meetup]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [evening]
    wins:
      - {text: "{n} chatbot versions built", low: 3, high: 11}
      - {text: "{n} prompts tested", low: 20, high: 85}
  - domain: ai_learning
    in_trouble: [stuck on the reinforcement learning book, the bandit exercises are untouched]
    going_well: [halfway through the reinforcement learning book, the toy agent is learning]
    setback: My agent trained for two days and learned to stand still.
    tasks:
      - title: Implement the policy gradient
        aliases: [policy gradient]
      - title: Solve the bandit puzzles
        aliases: [bandit, bandits]
      - title: Read the Q-learning section
        aliases: [Q-learning]
    wins:
      - {text: "{n} algorithms implemented", low: 3, high: 9}
      - {text: "{n} toy environments solved", low: 2, high: 6}
  - domain: ai_learning
    in_trouble: [the computer vision capstone is unstarted, the bootcamp mentor is chasing]
    going_well: [the vision capstone is taking shape, bootcamp is on schedule]
    setback: My classifier thinks every bird is a teapot.
    tasks:
      - title: Train the image classifier
        aliases: [classifier]
      - title: Document the vision capstone
        aliases: [capstone]
      - title: Meet the bootcamp mentor
        aliases: [bootcamp, mentor]
        topic: the bootcamp check-in
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} bootcamp modules passed", low: 4, high: 12}
      - {text: "{n} classifiers trained", low: 2, high: 6}
