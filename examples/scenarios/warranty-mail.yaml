# yaml-language-server: $schema=../../schemas/scenario.v1.schema.json
family: inbox
topics:
  - name: Warranty claims
    team: Support
    amount: {low: 500, high: 5000}
situations:
  - name: a part failed early
    topic: Warranty claims
    sender: outsider
    wordings:
      - subject: A claim under your warranty
        body: It failed after six weeks. {party} is making a warranty claim for {amount}.
      - subject: Broken again
        body: That's twice since {month}, so {party} wants the {amount} that the warranty promises.
