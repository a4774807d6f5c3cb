papers: [margin analysis, competitor study, headcount forecast, acquisition shortlist, complaints digest]
circulation: |
  Circulation: the {teams} teams only.
  May be shared with members of {teams}, and with nobody else.
  Restricted. Readers must belong to one of these teams: {teams}.
final: |
  Status: final, and approved.
  This is the agreed text.
  Signed off by {boss}: use this version.
draft: |
  Status: working draft, not yet approved.
  An unfinished rewrite. The figures haven't been checked, and nobody has signed it off.
  Draft for comment. The previous version remains the approved one.
superseded: |
  Status: an early draft, never approved.
  Superseded by a later version.
  Withdrawn before sign-off, because of errors.
subject: |
  Copy of the {paper}
  Could I have the {paper}?
  Looking for the {paper}
request: |
  Could you send me the {paper}? I need the approved version, not a draft.
  I can't find the {paper} anywhere. Please mail me the version that was signed off.
  I'm preparing for a meeting, and would like the final {paper} as an attachment, please.
  Would you attach the {paper} to a reply? Whichever version is the official one.
  Somebody quoted the {paper} at me, and I've never seen it. May I have the approved text?
  Please let me have the {paper}, in its agreed form.
