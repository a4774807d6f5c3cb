# Words that English never puts side by side: any of `left`, a space, then any of `right`.
# "." is the end of a sentence. Quotes, hyphens and commas between the two excuse them.
- left: a an the your my our their
  right: >-
    . a an the your my our their this that these those is are was were am be been have has had does
    did would could should and or but because than of with from into for by when i we they it
    me yourself i'm it's you're you've that's don't can't isn't
- left: and or but than very every
  right: .
- left: and or but
  right: and but
- left: of with from into at
  right: be am i we they he she i'm you're you've it's that's don't can't isn't
- left: to
  right: am were been of
- left: of
  right: of
- left: i
  right: a an the your my this these those is has does be been i you we they it me of to with
- left: we they
  right: a an your my is am has does was been i you me of
- left: i'm you're you've we're we'll you'll i'll i've
  right: i we they is are am was were i'm you're you've it's that's don't can't
- left: don't doesn't didn't can't won't
  right: is are am was were been of has does did don't can't i'm you're it's
- left: is are was were am
  right: been am were
- left: could would should must might
  right: is are am was were been has does did
