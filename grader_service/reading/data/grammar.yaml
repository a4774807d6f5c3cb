# Classes of single words, as the reader spells them.
function: >-
  a an the this that these those some any each every all both another other such s i me my we us our
  you your yours yourself he she him his her they them their it itself am is are was were be been
  being have has had do does did will would can could shall should may might must not no and or but
  so if when while because as than then though since until of to in on at for with by from about
  into over after before through up out off down back what how why who which where there here just
  only very too also still even more most much let
subordinate: >-
  if when whenever once after before since because while although though unless until as given even
  whatever whether with for on in at by despite to
# A clause starts at one of these after a comma, "and" or "so".
opener: >-
  i you we it that this there they nobody everything everyone anyone maybe perhaps please let now
  stop quit
negation: >-
  not never no nobody nothing none hardly neither nor without stop skip avoid ignore quit cancel
verb: >-
  glue label compare code invite reprice annotate summarise summarize listen log attempt redraft
  resubmit repair reconcile tune share tell press peek glance poke name brainstorm type scribble
  dash sweep tick shoot fire drop play hold wind switch shift pivot circle devour own revise study
  review read reread write draft outline sketch jot list finish complete start begin open do make
  take spend give put set block book call ring phone text email message send submit file pay renew
  sign fix build ship test quiz check prepare prep practice rehearse polish edit update plan
  schedule tackle hit go get run walk swim stretch train lift cook eat drink sleep pray meditate sit
  journal reflect light visit meet talk ask reply answer skim look pick choose try work focus
  restart resume return reconnect wrap knock nail crush smash dive attack drill solve watch attend
  join collect order buy clear close sort handle deal carve reserve dedicate devote use aim keep
  bring say head turn move add fill push power grab lock crack map pull chip ease touch revisit
  rebuild restore reclaim revive protect prioritise finalise finalize deliver present apply confirm
  chase print record memorise memorize cover learn find spare offer lead kick follow catch squeeze
  fit slot end round cap bang blast hammer sharpen tighten tidy gather arrange organise organize
  reach show step come dig settle face invest allocate commit conquer refill post publish debug
  deploy rewrite proofread register cancel prune note
# These may stand before the verb of an imperative.
lead: >-
  first second third next then now finally lastly also and but so just please simply today tonight
  tomorrow later afterwards okay anyway gently maybe perhaps
# A number before one of these is a measure.
unit: >-
  second seconds minute minutes hour hours day days week weeks month months year years am pm oclock
  percent thing things win wins fact facts reason reasons step steps task tasks area areas number
  numbers
roughly: >-
  nearly almost about around roughly some approximately over
# A number after one of these is a time or a place in a series.
not_a_count: >-
  at past last by until till step chapter day week number no every each
# Words of a task's title or a win that don't name it on their own.
weak: >-
  first second third last next new old final short long quick small big full whole weekly daily
  monthly overdue missed lapsed own again row straight far done finished completed kept made taken
  day days week weeks month months year quarter term today tonight tomorrow morning mornings
  afternoon evening evenings night nights hour hours minute minutes time times monday tuesday
  wednesday thursday friday saturday sunday weekend session sessions routine practice plan list
  notes note page pages draft call work thing things step task part set rest break check review go
  get make take start finish friend talk message email outline reply answer help read write open sit
  look quiet home keep
# With "ing", these name a task that the bare word does not.
everyday: >-
  read reason listen meet learn build mark draw plan open sit feel work talk book train test
# A day after one of these is not itself meant.
beside_day: >-
  after before until
# After one of these, a word such as "work" or "plan" is a subject and no imperative.
auxiliary: is are has can was
# Past forms that don't end in "ed". spellings.yaml has their stems.
past: >-
  ran wrote written swam swum sent spent built made kept slept taught gave given took taken sold paid
  met held rode ridden rang spoke drew drawn did done went gone got sat bought saw seen found redone
  rebuilt rewritten
# Times and stock phrases have these words, and so a list of keywords may have them too.
stock: at for i let us you have this and or then am just so now more most very
# Subjects other than the person, and subjects that may still share the person's feeling or task.
others: i we it he she they
ours: >-
  i we it body brain mind system heart eyes tank battery batteries reserves anyone anybody everyone
  everybody people walk nap break
# What may stand between a subject and what is said of it, and what only a person feels or does.
before_verb: is are has have feels sounds seems be must should could might also still so very really
being: is are feels sounds seems be
ought: should could must might
felt: exhausted tired worn burnt overwhelmed weary shattered drained
did: did done made managed completed finished
