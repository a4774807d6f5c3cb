family: life
situations:
  - domain: ai_learning
    split: test
    in_trouble: [the speech model experiment has stalled, the audio clips are unsorted]
    going_well: [the speech model transcribes well, audio experiments are regular]
    setback: After a month of effort my speech model hears every word as the same one.
    tasks:
      - title: Retrain the speech recogniser
        aliases: [speech, recogniser]
      - title: Sort the audio clips
        aliases: [audio, clips]
      - title: Attend the voice AI webinar
        aliases: [webinar]
        days: [monday, tuesday, wednesday, thursday, friday]
        blocks: [afternoon, evening]
    wins:
      - {text: "{n} audio clips aligned", low: 50, high: 380}
      - {text: "{n} speech experiments logged", low: 2, high: 8}
  - domain: ai_learning
    split: test
    in_trouble: [the interpretability fellowship task is late, lost in the linear algebra]
    going_well: [the interpretability notes are growing, the probes are working]
    setback: The result I was excited about turned out to be an indexing slip.
    tasks:
      - title: Finish the interpretability probe
        aliases: [interpretability, probe]
      - title: Derive the eigenvector proofs
        aliases: [eigenvector, eigenvectors]
      - title: Visualise the neuron activations
        aliases: [activations, neuron]
    wins:
      - {text: "{n} probes fitted", low: 3, high: 13}
      - {text: "{n} explainers posted", low: 2, high: 6}
  - domain: ai_learning
    split: test
    in_trouble: [the hackathon team is waiting on a tokenizer, an open-source AI patch has gone stale]
    going_well: [contributing to an open-source AI library, the tokenizer passes its checks]
    setback: A maintainer closed my patch with one word.
    tasks:
      - title: Write the toy tokenizer
        aliases: [tokenizer]
      - title: Benchmark the quantised model
        aliases: [quantised, quantisation]
      - title: Join the AI hackathon
        aliases: [hackathon]
        days: [saturday, sunday]
        blocks: [morning, afternoon]
    wins:
      - {text: "{n} open-source patches accepted", low: 2, high: 9}
      - {text: "{n} tutorials followed through", low: 3, high: 10}
