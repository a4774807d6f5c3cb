# How people write to their chief of staff. {topic} is a task as they would name it.
names: [Amara, Bilal, Chen, Dara, Elif, Femi, Greta, Hiro, Imani, Jonas, Kavya, Luca, Mei, Nadia,
        Omar, Priya, Rafael, Sofia, Tariq, Yuki]
brief:
  states: [just up, busy, preoccupied, a little restless, pulled several ways, alert]
  greetings: [Morning., Hi., "Right, I'm up.", Coffee's on., On the train., "Hello, it's me.",
              Just got to my desk., Quick one before I head out.]
  worries:
    - I woke up thinking about {topic}.
    - There's a sticky note on my screen about {topic}.
    - I know I have {topic} somewhere in the week.
    - I haven't forgotten about {topic}, before you ask.
    - Someone reminded me about {topic} last night.
    - I've lost track of where things stand with {topic}.
  asides:
    - It's raining here.
    - I'm out until six.
    - The boiler man is coming at some point, so I'm working from the kitchen.
    - I've only got my phone with me, so I can't open the calendar.
    - I'll read this over breakfast.
    - Excuse any typos, I'm holding a slice of toast.
    - The neighbours have started drilling again, in case you wondered how it's going here.
  moods:
    energizer:
      - I slept well and I'm in the mood to get a lot done. Fire me up.
      - Nothing's wrong, I'm only a bit flat. I could use a cheerleader today.
      - The sun's out and I feel good. Give me a proper send-off.
      - No need to calm me down, I'm fine. I want some hype.
      - I've got a clear run at today and I want to hit it hard. Bring the enthusiasm.
      - I'm half asleep but happy. Say something that gets the blood going.
      - Yesterday went well and I want to ride the wave. Pep talk, please.
      - I don't need a spreadsheet, I need a spark. Get me excited about today.
    strategist:
      - I feel fine, I just can't see what comes first. Lay it out for me.
      - Skip the pep talk. I want the sequence and the reasons.
      - My head is clear and my time is short. What's the most efficient order?
      - I'm calm, there's simply a lot. Help me prioritise.
      - Treat today as a logistics problem and solve it for me.
      - No hand-holding needed. Just give me a plan I can follow.
      - I have the energy, what I lack is a method. Walk me through it step by step.
      - I'd like the trade-offs, coolly, the way a chess coach would put them.
    grounding:
      - My heart has been racing since five and I can't settle. Please go gently.
      - I'm anxious, and a pep talk would make it worse. Keep it quiet.
      - Everything feels too loud today. I need you to slow me down.
      - I've got that tight feeling in my chest again. Softly, please.
      - I'm on edge and my thoughts keep skidding. Help me get my feet on the floor.
      - I had a bad night and I feel shaky. Don't push me today.
      - I opened my list and started to panic. Can you steady me?
      - Please don't be blunt with me this morning, I'm close to tears.
    firm_friend:
      - I've been putting things off all week and I know it. Don't let me wriggle out.
      - I spent yesterday tidying a drawer to avoid the real stuff. Be blunt with me.
      - Don't sugar-coat it. I've been coasting and I need to hear that from someone who likes me.
      - I keep making excuses, and they're getting good. Call me on it.
      - I'm not anxious, I'm dodging. Give it to me straight.
      - I've had enough cheering on. I need some tough love.
      - I've made four plans and followed none. Hold me to something.
      - I watched videos until one in the morning when I'd promised not to. Tell me the truth.
week:
  states: [stretched, busy but hopeful, a bit daunted, organised for once, short of time]
  openings:
    - This week looks like a pile-up. Can you fit it all in?
    - I've listed everything, and the gaps I have. Please turn it into a week.
    - Last week I improvised and dropped half of it. Let's do this one properly.
    - I keep double-booking myself, so I'm handing you the calendar.
    - There's more to do than I'd like, starting with {topic}. Where does it all go?
    - I lay awake trying to work out where to put {topic}. You have a go.
    - New week. I think it all fits, but only just.
    - Could you sort out my week? I'm most nervous about {topic}.
  rests:
    - Keep {period} free, I need it to recover.
    - I want {period} completely off.
    - Whatever else happens, nothing goes on {period}.
    - I've promised myself {period} on the sofa with a novel.
    - Leave {period} empty, or I won't last the month.
    - I know {period} looks open, but that's my time to rest.
    - Hands off {period}, please. I intend to do nothing at all.
    - I'd like {period} to myself.
  asides:
    - Last week I took {day} off, but that won't suit this time.
    - I don't mind a busy {day}.
    - I used to keep {day} clear, but you can use it now.
    - "{day} is fair game."
    - No need to go easy on {day}.
  preferences:
    - Put {topic} in the {time}, that's when I'm best at that sort of thing.
    - I'd like {topic} in the {time}.
    - For {topic}, it has to be the {time} or I'll skip it.
    - I've learned that the {time} is the right time for {topic}.
    - Find me a slot in the {time} for {topic}.
    - I tried {topic} in the {other} and it went badly, so make it the {time}.
    - Not the {other} for {topic}, please, but the {time}.
crisis:
  states: [drained, worn out, very tired, depleted, running low, weary]
  worries:
    - And I still have {topic} ahead of me.
    - I haven't even looked at {topic}.
    - On top of that there's {topic}.
    - I keep remembering {topic}.
  crashed:
    feelings:
      - says: I'm exhausted, and nothing I do seems to have a point.
        answer: That sounds exhausting, and it makes sense that everything feels pointless right now.
      - says: I feel like a fraud, and I think everyone is about to find out.
        answer: Feeling like a fraud is so painful, and it makes sense that you are afraid of being found out.
      - says: I feel like a complete failure.
        answer: I'm so sorry. It hurts to feel like a failure, and it makes sense after a blow like that.
      - says: It's all too much. I'm overwhelmed and I can't think.
        answer: That sounds overwhelming, and it makes sense that you can't think when it is all too much.
      - says: I've gone numb. I just sit here, empty.
        answer: That sounds so heavy, and it is understandable to feel numb and empty after so much.
      - says: I'm scared, properly scared, that it's all falling apart.
        answer: That sounds frightening, and it makes sense to feel scared when things seem to be falling apart.
      - says: I feel so alone with all of it.
        answer: That sounds so lonely, and it makes sense that it hurts to feel alone with all of it.
      - says: I'm ashamed. I keep letting everybody down.
        answer: It sounds like you feel ashamed, and the fear of letting everybody down is a painful thing to carry.
      - says: I'm furious with myself and I can't stop crying.
        answer: That sounds so painful, and it makes sense that you feel furious and are crying after a day like this.
      - says: I'm stuck, and I can't see it ever getting better. It feels hopeless.
        answer: That sounds really hard, and it is understandable to feel stuck and hopeless right now.
      - says: I'm burnt out. There's nothing left in me.
        answer: You sound burnt out, and it makes sense to feel that there is nothing left after carrying so much.
      - says: My chest is tight and the panic won't stop.
        answer: That sounds frightening, and it makes sense that you feel panic with so much pressing on you.
    asks:
      - I don't even know why I'm writing to you, or what I expect you to say.
      - Please don't give me a list, because I couldn't read it.
      - I can't face a plan right now.
      - I've been on the kitchen floor for an hour with my coat still on.
      - What's the use of any of it?
      - I keep telling people I'm fine, and I'm not.
      - I don't know what to do with myself any more.
      - I just needed to tell someone, and everybody else is asleep.
  steady:
    feelings:
      - says: I'm tired, but I'm all right.
        answer: That sounds tiring, and it makes sense that you feel tired after all that.
      - says: It stung, and I'm disappointed, but I've had a meal and I'm okay.
        answer: That sounds disappointing, and it makes sense that it stung.
      - says: I'm exhausted, though not in a falling-apart way.
        answer: That sounds exhausting, and it makes sense that you feel worn out.
      - says: I'm frustrated more than anything. My head is clear.
        answer: That sounds frustrating, and it makes sense that you feel that way.
      - says: I felt like a failure for about an hour, and then it passed. Now I'm only drained.
        answer: That sounds draining, and it makes sense that you felt like a failure for a while.
      - says: I'm a bit worried, but I've been through worse and I'm steady.
        answer: That sounds stressful, and it makes sense that you feel a bit worried.
      - says: It's been a long, heavy week. I'm not panicking, just worn out.
        answer: That sounds like a heavy week, and it is understandable that you feel worn out.
      - says: I was embarrassed, I've slept on it, and I'm ready to carry on.
        answer: That sounds hard, and it makes sense that you felt embarrassed.
    asks:
      - Can you give me a short plan?
      - Tell me what comes first and I'll get on with it.
      - I don't need soothing, I need to know where to start.
      - Help me pick the one or two things worth doing.
      - What's the sensible next move?
      - Put things in order for me and I'll take it from there.
      - I have about an hour in me. How do I best spend it?
      - Let's be practical about tomorrow.
