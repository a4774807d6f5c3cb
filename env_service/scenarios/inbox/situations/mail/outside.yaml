# Mail about approaches from outside.
family: inbox
situations:
  - name: a profile
    topic: Press
    sender: outsider
    wordings:
      - subject: "Press request: a profile of {company}"
        body: >-
          I write for {party} and I'm working on a piece about firms that grew without much fuss.
          Yours keeps coming up. Would someone talk to me?
      - subject: Interview for {party}
        body: >-
          This is a press enquiry for our {month} feature on how your industry is changing. I'm
          after frank views, not a brochure.
      - subject: Could we visit {site}?
        body: >-
          {party} is doing a series on working life, and I'd like to spend a morning with your team.
          I couldn't find a press office, so I'm trying you.
  - name: an awkward story
    topic: Press
    wordings:
      - subject: "{party} are asking about layoffs"
        body: >-
          A reporter has heard that we're closing {site}. We aren't, but "no comment" will read as
          yes. It's the first press call we've had on it.
      - subject: Press query about a former employee
        body: >-
          Someone who used to work here has given {party} an unflattering account of us. They're
          offering a right of reply.
      - subject: That post has reached the press
        body: >-
          The customer video about {product} is doing the rounds, and {party} want a statement. I
          have a draft, which may be too defensive.
  - name: comment on the news
    topic: Press
    sender: outsider
    wordings:
      - subject: A quote on the new rules?
        body: >-
          {party} is covering the government's proposals for your sector. We go to press soon, and
          I'd like a line from {company}.
      - subject: "Press enquiry: prices"
        body: >-
          Several firms like yours have put their prices up since {month}. I'm asking each of them
          why, for a story in {party}.
      - subject: Your competitor's collapse
        body: >-
          You'll have seen the news. I'm on the business desk at {party}, and wonder whether
          {company} has anything to say to the press about it.
  - name: an error in print
    topic: Press
    split: test
    wordings:
      - subject: "{party} got our numbers wrong"
        body: >-
          Their article says that we lost money last year, when we didn't. The rest of the press is
          starting to repeat it. We could ask for a correction.
      - subject: Misquoted
        body: >-
          {person} spoke to {party} on background and has been named in the press, saying something
          rather stronger than was meant. The editor will hear us out.
      - subject: Wrong company, our photo
        body: >-
          {party} illustrated a fraud story with a picture of {site}. They've offered a small
          apology or a friendly press piece later, but not both.
  - name: the numbers
    topic: Investors
    sender: outsider
    wordings:
      - subject: Questions on the last quarter
        body: >-
          I've read your investor update, and I can't square the growth with the cash. {party}
          reviews its holdings in {month}, and I'd like to understand it first.
      - subject: Information for our annual report
        body: >-
          As an investor, {party} needs your latest accounts, headcount and forecast. Last year's
          arrived late and I got an earful.
      - subject: We haven't heard from you
        body: >-
          The investor letters used to come monthly, and the last was in {month}. At {party} we tend
          to assume that silence is bad news. Is it?
  - name: the next round
    topic: Investors
    sender: outsider
    wordings:
      - subject: Putting more in
        body: >-
          {party} has been pleased with its stake in {company}, and we have room to add to it. We'd
          like to be your first call before any new investor.
      - subject: An introduction
        body: >-
          I'm with {party}, an investor in firms of your size. We've admired {product} for a while
          and wonder whether you plan to raise money.
      - subject: Our rights in the next round
        body: >-
          I hear that you've been talking to another investor. {party} would like to keep its
          percentage, and to know the likely terms.
  - name: a seat at the table
    topic: Investors
    wordings:
      - subject: "{party} want a board observer"
        body: >-
          They're our third-largest investor, and say they feel out of the loop. The articles don't
          entitle them to it, and the others would want the same.
      - subject: An investor wants to sell
        body: >-
          {party} are winding up an old fund and would like to sell their shares. We have first
          refusal, and a say in who buys.
      - subject: Investor consent is missing
        body: >-
          We need every investor to approve the new share option pool, and {party} are holding out.
          I think they mainly want to be asked nicely.
  - name: a values questionnaire
    topic: Investors
    split: test
    sender: outsider
    wordings:
      - subject: Our new climate reporting
        body: >-
          The pension funds behind {party} now want carbon figures from every company in which we're
          an investor. Where does {company} stand?
      - subject: Succession
        body: >-
          It's a delicate question, but any investor has to ask it. {party} would like to know who
          would run {company} if you couldn't.
      - subject: Dividends
        body: >-
          {company} has now been profitable for three years. {party} has been a patient investor,
          and we'd like to hear when some of it might be paid out.
  - name: selling together
    topic: Partnerships
    sender: outsider
    wordings:
      - subject: A possible partnership
        body: >-
          {party} and {company} sell to the same people and don't compete. I think we could each
          bring the other a good deal of business.
      - subject: Reselling {product}
        body: >-
          Our customers keep asking for something like it. {party} would like a partnership under
          which we sell it in our region for a share.
      - subject: Referral partnership
        body: >-
          We've sent you three customers since {month}, just because we like your work. {party}
          wonders whether it's time to make that formal.
  - name: a joint product
    topic: Partnerships
    wordings:
      - subject: "{party} want to build something with us"
        body: >-
          The idea is to bundle their service with {product} under both names. The partnership looks
          good on paper, but they'd want it to be exclusive.
      - subject: Partnership idea from the team
        body: >-
          {person} has sketched a joint offer with {party}, and their side is enthusiastic. It would
          take two of our people for a quarter.
      - subject: Joint bid with {party}
        body: >-
          There's a public tender that's too big for either of us alone. They've proposed a
          partnership, with them in the lead.
  - name: a loyalty scheme
    topic: Partnerships
    companies: [retail, hotels, clinics]
    sender: outsider
    wordings:
      - subject: Join our rewards scheme
        body: >-
          {party} has a large and loyal membership. Under a partnership, they'd earn points at
          {site} and you'd get their custom.
      - subject: A corner of {site}
        body: >-
          {party} would love to run a pop-up with you during {month}. We see it as a trial for a
          longer partnership.
      - subject: Perks partnership
        body: >-
          {party} is choosing a few local names to offer to its employees. The partnership costs you
          nothing but a welcome.
  - name: research
    topic: Partnerships
    split: test
    sender: outsider
    wordings:
      - subject: A research partnership
        body: >-
          The lab at {party} has a grant to study problems like yours, and needs a firm to try
          things in. You'd have first use of the results.
      - subject: Opening a new country together
        body: >-
          {party} knows the market here, and you have {product}. We propose a partnership, owned
          half and half.
      - subject: Shared apprenticeships
        body: >-
          None of us is big enough to run a scheme alone. {party} is forming a partnership of local
          employers, and there's a place in it for {company}.
  - name: an approach
    topic: Acquisitions
    sender: outsider
    wordings:
      - subject: In confidence
        body: >-
          The board of {party} has asked me to explore an acquisition of {company}. From public
          figures we have in mind about {amount}.
      - subject: Would you ever sell?
        body: >-
          I'll be direct. {party} is growing by acquisition, and you're top of our list. We'd start
          the conversation at {amount}.
      - subject: Indicative offer
        body: >-
          {party} would like to propose the acquisition of the part of your business behind
          {product}, for {amount} in cash. This is not binding.
  - name: a rival is for sale
    topic: Acquisitions
    wordings:
      - subject: "{party} is for sale"
        body: >-
          The founder is retiring and would rather sell to us than to a chain. The acquisition would
          cost around {amount} and bring a loyal set of customers.
      - subject: Acquisition opportunity
        body: >-
          A broker has sent me the particulars of {party}. They're asking {amount}. The books are
          untidy, but the team is very good.
      - subject: Should we buy {party}?
        body: >-
          They've run short of cash and their bank is losing patience. I think that an acquisition
          at {amount} is possible, if we're the first to ask.
  - name: a merger of equals
    topic: Acquisitions
    split: test
    sender: outsider
    wordings:
      - subject: Stronger as one?
        body: >-
          We've spent ten years undercutting each other while the big firms eat us both. {party}
          would consider an acquisition by you, at {amount}.
      - subject: A division we no longer need
        body: >-
          {party} is going back to its core, and has a unit that would suit {company} better than
          us. We'd value the acquisition at {amount}.
      - subject: On behalf of a client
        body: >-
          {party} advises an overseas group that wants a foothold here by acquisition. It has set
          aside {amount}, and has asked about you by name.
  - name: a keynote
    topic: Speaking invitations
    sender: outsider
    wordings:
      - subject: Invitation to speak in {month}
        body: >-
          {party} would be delighted to have {company} open our annual conference. We expect
          {amount}, mostly owners and directors. The theme is up to you.
      - subject: Keynote invitation
        body: >-
          Our members voted for the firms they'd most like to hear from, and yours came top. The
          speaking slot at {party} is half an hour, before {amount}.
      - subject: Our speaker has dropped out
        body: >-
          I won't pretend that you were the first invitation, but you'd be the best. {party} has
          {amount} coming and an empty stage. Any subject will do.
  - name: a panel or a class
    topic: Speaking invitations
    sender: outsider
    wordings:
      - subject: Panel on growing pains
        body: >-
          {party} is putting together three leaders who'll be honest about their mistakes. This is
          your invitation to speak, to a room of {amount}.
      - subject: Would you speak to our students?
        body: >-
          They hear plenty of theory at {party} and little from anyone who has met a payroll. The
          invitation is for {month}, with {amount} enrolled.
      - subject: Webinar invitation
        body: >-
          {party} runs a monthly online session, and we'd like someone speaking about {product}.
          About {amount} usually join.
  - name: after dinner
    topic: Speaking invitations
    split: test
    sender: outsider
    wordings:
      - subject: After-dinner speaking
        body: >-
          {party} holds its yearly dinner in {month}, for {amount}. The invitation comes with a good
          meal and a strict limit of ten minutes.
      - subject: A debate, if you dare
        body: >-
          The motion at {party} is that small firms can't innovate, and we need someone speaking
          against. The invitation has gone to {amount}. It's all good-humoured.
      - subject: Invitation to address our graduates
        body: >-
          {party} would be honoured to have {company} speaking at this year's ceremony. With the
          families, the hall holds {amount}.
  - name: an appeal
    topic: Donations
    sender: outsider
    wordings:
      - subject: Our winter appeal
        body: >-
          {party} is helping twice as many families as last year, on the same income. A donation of
          {amount} from {company} would keep our doors open at weekends.
      - subject: Could {company} help?
        body: >-
          Our minibus has failed its test, and without it people can't get to {party}. We're asking
          local firms for a donation of {amount} each.
      - subject: Renewing your support
        body: >-
          Your donation last {month} paid for a whole term of our homework club. {party} would be so
          grateful for {amount} again.
  - name: matching what staff raised
    topic: Donations
    wordings:
      - subject: Will the company match it?
        body: >-
          Twelve of us ran the half marathon for {party} and raised {amount}. A matching donation
          would mean a lot to the team, and to our knees. We all finished.
      - subject: Donation in memory of {person}'s father
        body: >-
          {party} looked after him at the end. People here would like the company to give {amount}.
      - subject: Bake sale total
        body: >-
          We made an astonishing {amount} for {party}. Someone remembers a promise that {company}
          would double it with a donation.
  - name: after a disaster
    topic: Donations
    split: test
    wordings:
      - subject: The fire near {site}
        body: >-
          Several families lost everything, and some are our customers. {party} is collecting, and
          I'd suggest a donation of {amount}. A few of us are taking clothes over.
      - subject: Instead of client gifts
        body: >-
          Nobody needs another hamper. I propose that we give the {amount} as a donation to {party}
          and send a card saying so.
      - subject: Flood relief
        body: >-
          {person}'s home town is under water, and {party} has people there. Could we make a
          donation of {amount}?
  - name: an industry benchmark
    topic: Surveys
    sender: outsider
    wordings:
      - subject: Annual leaders' survey
        body: >-
          {party} is asking chief executives how they see the year ahead. The survey takes about
          twenty minutes, and those who take part get the results first.
      - subject: "{company} is missing from our survey"
        body: >-
          Most of your peers have now answered {party}'s survey on costs and margins. Without you
          the picture of your sector is incomplete. It's mostly ticking boxes.
      - subject: Benchmark your business
        body: >-
          Fill in {party}'s survey, and we'll show you how {company} compares with similar firms.
          All answers are anonymous.
  - name: a student's thesis
    topic: Surveys
    sender: outsider
    wordings:
      - subject: Help with my thesis
        body: >-
          I'm a doctoral researcher with {party}, studying how leaders make decisions. My survey
          needs thirty replies and has nine.
      - subject: Survey on hybrid working
        body: >-
          {party} is following two hundred employers over five years. We'd like to add {company},
          which means one survey each {month}. No firm is ever named.
      - subject: A few questions about exporting
        body: >-
          {party} is running a survey on what stops firms selling abroad. The findings go to the
          ministry, which sometimes reads them. It takes ten minutes.
  - name: how did we do
    topic: Surveys
    split: test
    sender: outsider
    wordings:
      - subject: How are we doing?
        body: >-
          You downloaded a report from {party} in {month}. Our short survey asks whether it was any
          use, and there's a prize draw. Blunt answers help us most.
      - subject: Survey of local transport needs
        body: >-
          The city has asked {party} to find out how people get to places like {site}. One survey
          for each employer is all we need.
      - subject: Confidence tracker
        body: >-
          It's five questions, the same as every quarter. {party}'s survey is only as good as the
          number who answer it.
  - name: shortlisted
    topic: Awards
    sender: outsider
    wordings:
      - subject: "{company} has been shortlisted"
        body: >-
          I'm pleased to say that you're a finalist in the {party} awards. We need to know whether
          you accept, and who will come to the ceremony. It's black tie.
      - subject: You've been nominated
        body: >-
          A customer has put {company} forward for this year's {party} award for service. To go on
          to the judges, the nomination has to be confirmed.
      - subject: Congratulations from {party}
        body: >-
          Our panel has picked {product} for an award in its category. Winners are encouraged,
          though not obliged, to book a table.
  - name: should we enter
    topic: Awards
    wordings:
      - subject: Shall we enter the {party} awards?
        body: >-
          I think we have a real chance with {product}. The form is long, and it asks for figures
          that we don't usually share.
      - subject: Award entry for {person}
        body: >-
          I'd like to nominate them for the {party} rising star award. The entry needs an
          endorsement from the company.
      - subject: Best workplace award
        body: >-
          {party} have opened entries. We came eleventh last time, and the top ten get all the
          attention. It's about two days of work. Most of it can be reused.
  - name: judging
    topic: Awards
    split: test
    sender: outsider
    wordings:
      - subject: Would you be a judge?
        body: >-
          {party} is looking for experienced people to judge its awards in {month}. It means reading
          a dozen entries and one enjoyable argument. Lunch is provided.
      - subject: Returning the trophy
        body: >-
          As last year's winner of the {party} award, {company} is asked to hand it on at the
          ceremony, and to say who will do so. We'll send a replica to keep.
      - subject: An award in your name
        body: >-
          {party} is adding an award for young firms, and would like to call it the {company} Prize.
          We need only your blessing and a logo.
