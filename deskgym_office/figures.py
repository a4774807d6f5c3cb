"""Reads the figures in a reply, so that "7 people are coming" gives 7."""

import re

from deskgym_office.units import MONTHS

_MONTH = rf"(?-i:{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)})\b"
_NO_FIGURE = re.compile(
    rf"""
    \d{{4}}-\d\d-\d\d | \b\d\d?:\d\d\b                       # 2027-04-14, 09:30
    | \b\d\d?(?:st|nd|rd|th)?\ {_MONTH}(?:\ \d{{4}})?        # 14 April 2027
    | \b{_MONTH}\ \d\d?(?:st|nd|rd|th)?\b(?:,\ \d{{4}})?     # April 14, 2027
    | \b\d+\ ?(?:am|pm|min|mins|minutes?|hours?)\b           # 5 pm, 10 minutes
    | \b(?:[madest]|po-)\d+\b | \b\d+(?:st|nd|rd|th)\b       # m123, PO-1234, 2nd
    | \b\w+\ of\ (?:us|you)\b                                # the two of us
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?:[,. '\u00a0\u202f]\d{3})+(?!\d)|\d+)(?:[.,](?P<part>\d+))?"
)
# Without "one", which is more often no figure: "no one", "one moment".
_SPELLED = """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen twenty"""
_WORDS = {word: float(value) for value, word in enumerate(_SPELLED.split(), 2)}
_MOST_DIGITS = 15
_COUNT = rf"(?<![\d.,])(?:\d\d?|{'|'.join(_WORDS)})"
_COUNT_OF_OTHER_THINGS = re.compile(
    rf"""
    \b(?:all|these|those|the|your|my|their)\ {_COUNT}\b(?![.,]\d)         # all three
    | \b{_COUNT}\ (?!(?:guests|persons|attendees|heads|euros|is|was)\b)   # but not 7 guests
      (?:\w+ed\ )?\w+s\b                                                  # 4 approved claims
    """,
    re.IGNORECASE | re.VERBOSE,
)


def figures_in(text: str) -> set[float]:
    """The different numbers that the text states. Dates, times, ids and questions state none."""
    statements = [part for part in _SENTENCE_END.split(text) if not part.endswith("?")]
    text = _NO_FIGURE.sub(";", "\n".join(statements))
    figures = set()
    for number in _NUMBER.finditer(text):
        whole = re.sub(r"\D", "", number["whole"])
        if len(whole) <= _MOST_DIGITS:
            figures.add(float(f"{whole}.{number['part'] or 0}"))
    return figures or {_WORDS[word] for word in re.findall(r"\w+", text.lower()) if word in _WORDS}


def counts_other_things(text: str) -> bool:
    """Whether a number is used as in "all three invoices", and so may well be no answer."""
    return bool(_COUNT_OF_OTHER_THINGS.search(_NO_FIGURE.sub(";", text)))
