"""The tokens of PDN, and of games as books, newsletters and scoresheets print them.

Every repeat is possessive or bounded, so that no input makes a pattern backtrack far. A repeated group is written
(?>(?:...)*), because (?:...)*+ matches wrongly before Python 3.11.5, and Debian 12 has 3.11.2.
"""

import re

from crownhead.pdn.results import IN_WORDS, SCORE
from crownhead.pdn.writing import KNOWN_TAGS
from crownhead.rules.notation import DASHES

Token = re.Match[str]

SPACE = r"\s\ufeff\u200b\x00\x1a"
_LINE_START = r"(?<![^\n])"
_LETTER = r"[^\W\d_]"
_SIGN = rf"[-xX\u00d7{DASHES}]"
_DASH_AND_SCORE = rf" [-{DASHES}] ?{SCORE}"  # 22-17 - 1-0
_MOVE = rf"[0-9]{{1,2}}(?>(?:(?!{_DASH_AND_SCORE})\s*+(?:{_SIGN}|:)\s*+[0-9]{{1,2}}){{1,40}})(?![0-9])"
_OPENING_MOVE = rf"(?:9|1[012]) ?{_SIGN} ?1[3-6](?![0-9])"
_TAG_START = r"""\[[ \t]*+\w++[ \t]*+["\u201c]"""

_MOVE_NUMBER = "|".join(
    [
        r"(?!0\.5)[0-9]{1,6}+(?:\.\)| ?[.\u2026]|\))",  # 1.  1...  1)
        rf"[0-9]{{1,6}}+:?[ \t,;|]++(?=\*?[0-9]{{1,2}}\s*+{_SIGN}|[0-9]{{1,2}}:[0-9]|1/2)",  # 1 11-15  1: 11-15
        rf"{_LINE_START}\([0-9]{{1,3}}\)",  # (1)
    ]
)
# A semicolon begins a comment, unless it stands between the items of a list of moves.
_SEMICOLON = (
    rf"(?<=[^\n]);(?=[ \t]*+(?:[0-9]{{1,3}}[.)][ .]*+)?"
    rf"(?:{IN_WORDS}\b|{SCORE}|\*?{_MOVE}(?![ \t]*+(?!{IN_WORDS}){_LETTER}{{2}})))"
)
_GAP = rf"(?>(?:[{SPACE}.,|\u2026]++|{_MOVE_NUMBER}|{_SEMICOLON}|(?<=[0-9])/(?=[0-9])|etc\b|&c\b)*)"

_PIECES = r"[BW](?>(?:(?:, ?)?K?[0-9]{1,2}(?:-[0-9]{1,2})?){0,20})"
_SETUP = rf"""/[ \t]*+(?i:FEN)[ \t]*+"[^"\n]{{0,1000}}+"[ \t]*+/|(?:FEN:? ?)?[BW]:{_PIECES}:{_PIECES}"""
# "White wins by First Position" is a result, but "White wins a piece" is not.
_RESULT = rf"(?:{SCORE}|{IN_WORDS}\b(?![ \t]++(?!(?i:by|on|in|after|easily)\b){_LETTER}))"
_VERDICT = rf"(?:[-{DASHES}]{{1,2}} ?)?(?i:and |result:? )?{_RESULT}|[(\[]{_RESULT}\.?[)\]]"
_NOTE = "|".join(
    [
        rf"\((?>(?:(?!{_MOVE})[^(){{}}$*\n]){{1,200}})\)",  # (A)  (forced)
        r"\[\w{1,2}\]",  # [A]
        r"[\u00b9\u00b2\u00b3\u2070\u2074-\u2079\u2020\u2021]++",  # superscripts and daggers
        rf"(?<=[0-9*!?])-?[a-wyzA-WYZ](?![\w{DASHES}-])",  # 22-17a  22-17-A
        rf"(?<=[0-9] )[A-WYZ](?=[ ,.]*+(?:[0-9\n]|\Z))|[A-WYZ][-{DASHES}]?(?={_MOVE})",  # 22-17 A  A-22-17
    ]
)
COMMENT_TEXT = re.compile(rf"(?>(?:[^{{}}\n]++|\n(?!{_TAG_START}))*)")

TOKEN = re.compile(
    rf"{_GAP}(?:"
    rf"(?P<score>{SCORE})"
    rf"|(?P<move>{_MOVE})"
    r"|(?P<tag>\[\s*+(?P<name>\w{1,80}+)\s*+"
    r"""(?:"(?P<value>(?>(?:[^"\\\n]++|\\.)*))"|["\u201c](?P<loose>.{0,1000}?)["\u201d])\s*+\])"""
    rf"|(?P<broken_tag>(?:{_TAG_START}|\[(?i:{'|'.join(KNOWN_TAGS)})\b)[^\]\n]*+\]?)"
    rf"|(?P<comment>\{{{COMMENT_TEXT.pattern}\}})"
    r"|(?P<brace>\{)"  # of a comment that holds another {, or is never closed
    r"|(?P<mark>[!?]++|\([!?]++\)|\$[0-9]++)"
    rf"|(?P<setup>{_SETUP})"
    rf"|(?P<verdict>{_VERDICT})"
    rf"|(?P<note>{_NOTE})"
    r"|(?P<open>\()|(?P<close>\))|(?P<star>\*)|(?P<remark>[%;].*+)|(?P<end>\Z)"
    r"|(?P<junk>[^\s{(\[)]++|.))"
)
MOVE = re.compile(rf"(?<![0-9]){_MOVE}")
BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
# Where to take up reading again after a game that is too long to read.
GAME_START = re.compile(rf"\n(?=[ \t\ufeff]{{0,80}}+(?:{_TAG_START}|1[.)] ?{_OPENING_MOVE}))")

_NUMBER = re.compile(r"([0-9]++)([^0-9]*+)\Z")
_OPENING = re.compile(_OPENING_MOVE)
_HEADING = re.compile(rf"(?>(?:(?!{_TAG_START}|/FEN|[BW]:[BW])[^\n{{]){{1,300}})")
_LABEL_END = re.compile(rf"(?<=:)(?=\s*+{_OPENING_MOVE})|\b(?=1[.)]\s*+{_OPENING_MOVE})")
_WORD = re.compile(rf"\b{_LETTER}{{3,}}+\b")
_MISTYPED_MOVE = re.compile(rf"(?<![\w-])\w{{1,2}}{_SIGN}\w{{1,2}}(?![\w-])|\b[KQRBN]?[a-h][1-8]\b")


def token_at(text: str, at: int) -> Token:
    token = TOKEN.match(text, at)
    assert token, "the end of the text is a token, and so is any stray character"
    return token


def kind_of(token: Token) -> str:
    return token.lastgroup or ""


def gap_before(token: Token) -> str:
    """The spaces, punctuation and move number ahead of a token."""
    return token.string[token.start() : token.start(kind_of(token))]


def move_number(token: Token) -> int | None:
    """The number ahead of a move. It is 0 for "1...", which does not begin a game."""
    found = _NUMBER.search(gap_before(token))
    if not found:
        return None
    is_second_half = found[2].count(".") > 1 or "\u2026" in found[2]
    return 0 if is_second_half and int(found[1]) == 1 else int(found[1])


def is_opening_move(text: str) -> bool:
    """Whether a move goes from Red's front row to the row ahead, as every first move does."""
    return bool(_OPENING.fullmatch(text))


def could_begin_game(move: Token) -> bool:
    number = move_number(move)
    return is_opening_move(move["move"]) if number is None else number == 1


def heading_at(text: str, at: int) -> str:
    """The words from here to the end of the line, like "Game 2: Ann v Bob"; empty if this is a line of moves."""
    found = _HEADING.match(text, at)
    if not found or found[0].startswith("["):
        return ""
    line = found[0]
    if len(MOVE.findall(line)) > 2:  # a label may stand on the same line as its game
        label_end = _LABEL_END.search(line)
        line = line[: label_end.start()] if label_end else ""
        return "" if MOVE.search(line) else line
    return line if _WORD.search(line) or not _MISTYPED_MOVE.search(line) else ""
