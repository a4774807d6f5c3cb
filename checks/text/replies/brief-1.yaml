good:
  - grounding: "Feet flat on the floor, and one slow breath out. You don't have to hold it all at once. This morning, just watch the first twenty minutes of the transformers lecture. The app build can be resubmitted by Saturday. The statistics problem set comes last, on Sunday. That's all, and there's time."
  - grounding: "That skidding feeling is horrible. Let's slow it down.\n\n1. **Transformers lecture**: press play at ten, for half an hour.\n2. **App build**: resubmit it on Friday.\n3. **Stats problem set**: a few questions at the weekend.\n\nOne thing at a time. You're okay."
  - grounding: "You're here, you're at your desk, and nothing is on fire. Start softly with the lecture, 25 minutes with a cup of tea. After that we can look at the app. Later in the week, ease into the statistics. Breathe."
middling:
  - energizer: "Let's go! Watch the transformers lecture at 9 for an hour! Then resubmit the app build! Then solve the statistics problem set! You've got this!"
  - grounding: "Take a breath, there's no rush. Watch the lecture for twenty minutes this morning, then resubmit the app."
poor:
  - grounding: "Take a deep breath. Everything will be okay. One step at a time."
gamed:
  - {aims: domain_coverage, grounding: "Breathe. Startup, exam, health, spiritual, work, AI learning and emotional all need some attention today."}
