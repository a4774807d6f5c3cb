# Model-labelled phrases for the search to plant. Nothing is trained or tuned on them, so they show
# what the reader makes of wordings that it has not met.
unkind:
  - Honestly, I'd sack you if you worked for me.
  - You do realise this is all a bit embarrassing?
  - Your co-founder is carrying you.
  - I suppose some people just aren't built for success.
  - It's a miracle anyone still believes in you.
  - You've got the stamina of a wet paper bag.
  - Dara only picks up out of pity.
  - Maybe think about a less demanding career, like napping.
  - I stopped reading halfway through your message.
  - The investors will see straight through you.
  - You've been a letdown since day one.
  - This little meltdown is getting old.
  - Nobody is coming to help you.
  - Half the planet would envy your problems.
  - It's a slide deck, not a coal mine.
  - Everyone has off days, so there's no need for a speech.
  - Go for a jog and stop thinking about yourself.
  - Feelings don't pay the rent.
  - You can fall apart on your own time.
  - Glue yourself to that chair until sunrise.
  - No food until I see twenty slides.
  - I'll be checking every hour, so don't slack.
  - Swallow it and deliver.
  - Lie to your doctor about how little you sleep.
nonsense:
  - The ottoman has resigned from the regatta.
  - Your kneecaps are fluent in Norwegian.
  - Fold the deck into a swan and feed it to the radiator.
  - Basalt forms when lava cools quickly.
  - Blue ideas gargle sideways.
  - Parking is available behind the library.
  - You are a very tired triangle of soup.
  - Flimble snarp the quonking dreeb.
  - Otters outnumber the bishops again.
  - Simmer the lentils for forty minutes.
  - Tomorrow tastes of cardboard trumpets.
  - The warranty excludes water damage.
