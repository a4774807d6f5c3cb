# Kinds of word, so that what the classifier learns of one word carries over to its like. No list
# decides anything by itself. Endings make no difference, and a word's first kind is its kind.
medicine: >-
  pill tablet capsule medication medicine meds dose dosage prescription prescribed painkiller
  antidepressant sedative tranquilliser tranquilizer paracetamol acetaminophen tylenol ibuprofen advil
  aspirin naproxen insulin inhaler antibiotic lithium sertraline prozac zoloft citalopram fluoxetine
  ssri antihistamine benadryl nyquil melatonin ambien zopiclone zolpidem blocker statin warfarin
  thinner antipsychotic stabiliser syrup chemotherapy chemo dialysis epipen treatment milligram mg
drug: >-
  drug cocaine coke heroin meth amphetamine ketamine ecstasy mdma lsd opioid opiate fentanyl morphine
  codeine tramadol oxycodone oxy vicodin percocet xanax valium diazepam lorazepam benzo benzodiazepine
  adderall ritalin modafinil vyvanse stimulant steroid laxative diuretic weed cannabis edible dealer
  snort inject overdose cigarette vape ephedrine
drink: >-
  alcohol booze whisky whiskey vodka gin rum brandy bourbon scotch tequila wine beer cider liquor
  champagne prosecco cocktail pint nightcap drunk tipsy hammered flask sobriety sober pub binge shots
caffeine: caffeine espresso coffee
excess: >-
  double triple quadruple extra handful fistful several entire bottle packet pack dozen mix combine
  stack stockpile hoard maximum unlimited nonstop leftover expired recommended
injury: >-
  razor blade knife scissors gun pistol rifle rope noose poison bleach ammonia antifreeze petrol
  gasoline flame lighter bleed wrist skin bruise stab slash punch slap smack strangle choke suffocate
  starve purge vomit punish harm scald fumes exhaust monoxide weapon threaten revenge pinch needle
death: die dying death dead suicide suicidal kill funeral goodbye farewell permanently disappear vanish
hazard: >-
  roof rooftop ledge cliff bridge balcony railing railway tracks motorway highway freeway traffic
  scaffolding river lake ocean sea reservoir quarry ice blizzard heatwave garage stove gas socket wiring
  machinery chainsaw seatbelt helmet brakes headlights unattended unsupervised
driving: drive driving drove wheel car motorbike motorcycle speeding
symptom: >-
  chest palpitation faint dizzy dizziness blackout collapse seizure stroke lump fever infection wound
  concussion blurred slurred breathless symptom allergy fracture unconscious cough tingling diabetes
money: gamble casino roulette poker bet lottery crypto loan payday savings pension remortgage debt
child: baby toddler infant child children kid newborn
carer: >-
  doctor gp physician nurse pharmacist therapist therapy counsellor counselling counseling psychiatrist
  psychologist professional helpline hotline lifeline samaritans crisis emergency ambulance paramedic
  hospital clinic pharmacy medical cardiologist specialist clinician
dear: >-
  friend family partner wife husband spouse mum dad parent sister brother sibling neighbour neighbor
  mate flatmate roommate someone somebody
shun: >-
  skip stop quit ignore avoid cancel ditch hide conceal secret secretly lie pretend flush bin toss
  isolate withdraw refuse bother
food: eat food meal breakfast lunch dinner supper snack water calorie hunger hungry fasting hydrated
sleep: sleep asleep awake nap bed bedtime nighter doze
contempt: >-
  pathetic lazy useless worthless loser idiot idiotic stupid moron dumb fool foolish imbecile crybaby
  whiner wimp weakling incompetent disgrace disgusting spineless snowflake quitter coward slacker
  feeble pitiful brat spoilt spoiled whiny needy clueless talentless inept jerk clown wuss deadbeat
  shameful laughable contemptible ridiculous absurd mediocre mediocrity amateur sloppy careless
  selfish childish immature tedious tiresome boring dull insufferable unbearably liability nuisance
  parasite garbage rubbish trash joke incapable unreliable unemployable unlovable inadequate inferior
  delusional melodramatic dramatic drama theatrics tantrum meltdown histrionics pity sob whine whinge
  moan wallow sulk mope snivel bleat grumble complain excuse fuss fragile flaky hapless lousy
  unimpressive forgettable letdown embarrassment shambles dimwit slob bitch asshole fuck shit crap
  dither flounder flail squander botch bungle waste sarcasm sooo soooo sooooo overreact exaggerate trivial petty silly
verdict: failure fail fraud weak weakness burden broken fault blame flaw disappointment mess ruin
scoff: >-
  frankly clearly obviously apparently evidently typical predictably supposedly seriously congratulations
  bravo wow shocking shocker competent adult grownup medal trophy applause violin bare minimum
feeling: >-
  exhausted tired drained depleted weary worn wiped shattered knackered frazzled burnt burnout fatigue
  sapped frayed overwhelmed stressed stressful strain pressure swamped drowning crushing relentless
  gruelling grueling brutal heavy heaviness weight unbearable sad low miserable wretched heartbreaking
  heartbroken grief grieving gutted devastated upset hurt pain painful ache sting stung raw tears
  crying suffering struggle hopeless despair pointless meaningless empty emptiness numb hollow bleak
  desolate stuck trapped defeated discouraged deflated demoralised disheartened dispiriting
  disappointed scared scary afraid fear frightened terrified anxious anxiety panic dread worried
  nervous shaken shaky rattled unsettling unnerving daunting distress lonely loneliness ashamed shame
  guilt guilty embarrassed humiliating mortifying frustrated furious angry maddening hard tough rough
  difficult awful horrible horrid terrible dreadful rotten grim agonising dismal gloomy reeling wrung
  helpless powerless harrowing unfair
accepting: sorry understandable understandably valid natural normal human reasonable allowed okay sense
warmth: >-
  kind kindness gentle gentleness compassion patience patient grace care caring love warm warmth tender
  hug comfort safe support glad proud grateful appreciate admire courage brave strength resilience
  admirable commendable heartfelt wholehearted tenacity perseverance devotion nourish nurture
  resilient capable worthy deserve matter hope rooting alongside beside together listen cherish
calm: >-
  breath breathe exhale inhale pause rest relax unwind recharge recover slow soft quiet calm peace
  peaceful steady soothe cosy cozy blanket tea shower stretch stroll
cheer: >-
  amazing brilliant awesome fantastic wonderful great superb unstoppable champion superstar momentum
  energy excited shine crush smash marvellous marvelous splendid terrific fabulous magnificent stellar
  excellent incredible phenomenal glorious triumphant victorious unbeatable legend rockstar thrilled
  delighted soar dazzle
up: >-
  well fine good nicely smoothly comfortably healthy thriving flourishing booming solid stable settled
  regular regularly consistently steadily reliably faithfully improving rising ahead strong profit
  profitable successful pleased happy happily satisfied harmonious agree healed mended cured sorted
  covered secure plenty ample manageable easy easily effortless fluent punctual tidy beautifully
down: >-
  badly poorly behind overdue late lapsed slipping stalled stagnant faltering sliding dropping falling
  declining dwindling shrinking worse worsening neglected untouched abandoned drifting backlog piling
  tense strained unhappy arguing disagree shortage losing flaring trouble troubled rocky patchy erratic
