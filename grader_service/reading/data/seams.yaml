# Marks that cutting and shuffling leave in a text, and that writing does not.

# A sentence opens inside another, past any greeting.
- ' (?=[NWYTI])(?:(?<=[^\n]{12}[a-z] )|(?<=[^\n]{20}, ))(?:Nothing|Nobody|Whatever|You|Your|We|That|This|There|It|If|When)(?: [a-z]|[.!?])'
# Someone who uses capitals starts two sentences without, or one with the second half of another.
- '(?s)\A[A-Z].*?[a-z]{2}(?<!etc)(?<!vs)(?<![ 0-9][ap]m)[.!?] (?:(?:and|because|which) |[a-z][^.!?]{0,200}[.!?] [a-z])'
# A heading in the middle of a line.
- '#(?<=[.!?,] #)#{1,3} '
# A list that starts in the middle.
- '(?s)\A(?!.*1[.)] ).*\. (?<=[a-z][.!?] [2-9]\. )'
# The text breaks off in the middle of a sentence.
- ',(?<=[^\n]{20},)\Z'
