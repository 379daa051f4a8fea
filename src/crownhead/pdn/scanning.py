"""Cutting a stream of text into games, and each game into tags and written moves. No rules are applied here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TextIO

from crownhead.errors import CrownheadError, quoted
from crownhead.pdn.game import tag_name
from crownhead.rules.notation import DASHES

MAX_GAME = 500_000
MAX_DEPTH = 100
_MAX_SKIPPED = 64_000_000
_MAX_JUNK = 200

_KNOWN_TAGS = {
    name.lower(): name
    for name in "FEN GameType HouseRules Result Black White Event Site Date Round".split()  # noqa: SIM905
}
_SPACE = r"\s\ufeff\u200b\x00\x1a"
_MOVE = rf"[0-9]{{1,2}}(?:\s*+[-xX:\u00d7{DASHES}]\s*+[0-9]{{1,2}})++(?![0-9])"
_RESULT = rf"(?:1/2|\u00bd|[012]) ?[-{DASHES}] ?(?:1/2|\u00bd|[012])(?![0-9])|1/2"
_TAG_START = r"""\[[ \t]*+\w++[ \t]*+["\u201c]"""
_TOKEN = re.compile(
    # First whatever carries no meaning: space, move numbers and stray punctuation.
    rf"(?:[{_SPACE}.,\u2026]|[0-9]{{1,5}}+(?: ?[.\u2026]|[ \t]++(?=[0-9])))*+"
    rf"(?:(?P<result>{_RESULT})"
    rf"|(?P<move>{_MOVE})"
    r"|(?P<tag>\[\s*+(?P<name>\w{1,80}+)\s*+"
    r"""(?:"(?P<value>(?:[^"\\\n]|\\.)*+)"|["\u201c](?P<loose>.{0,1000}?)["\u201d])\s*+\])"""
    rf"|(?P<broken_tag>(?:{_TAG_START}|\[(?i:{'|'.join(_KNOWN_TAGS)})\b)[^\]\n]*+\]?)"
    rf"|(?P<comment>\{{(?:[^}}\n]|\n(?!{_TAG_START}))*+\}})"
    r"|(?P<mark>[!?]++|\([!?]++\)|\$[0-9]{1,4}|(?<=[0-9])\*(?=[ \t]*+(?:[!?{()]|[0-9])))"
    r"|(?P<open>\()|(?P<close>\))|(?P<star>\*)|(?P<remark>[%;].*+)|(?P<end>\Z)"
    r"|(?P<junk>[^\s{(\[)]++|.))"
)
_NEXT_GAME = re.compile(rf"(?m)^[ \t\ufeff]*+(?={_TAG_START})")
_BLANK = re.compile(rf"[{_SPACE}]*+")
_CLOSES = re.compile(r"\s*+\)")


@dataclass(slots=True)
class Written:
    """A move as the text has it. `at` is its offset in the game's source."""

    text: str
    at: int
    marks: tuple[str, ...] = ()
    before: str = ""
    comment: str = ""
    variations: list[list["Written"]] = field(default_factory=list)


@dataclass
class Draft:
    """One game's text, taken apart. `fault` is the first thing that could not be read, with its offset."""

    first_line: int = 1
    source: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    comment: str = ""
    moves: list[Written] = field(default_factory=list)
    result: str = ""
    fault: tuple[int, str] | None = None
    junk: list[str] = field(default_factory=list)
    move_count: int = 0
    has_broken_tag: bool = False

    def line_at(self, offset: int) -> int:
        return self.first_line + self.source.count("\n", 0, offset)

    @property
    def is_title(self) -> bool:
        """Whether this is just some words that stand between games."""
        return not (self.tags or self.has_broken_tag) and (self.move_count < 3 if self.junk else not self.moves)


def _unreadable_tag(text: str) -> str:
    return f'cannot read the tag {quoted(text)}; a tag looks like [Event "Club night"]'


class _GameScanner:
    """Reads tokens until one game ends."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.start, self.draft = text, start, Draft()
        self.lines = [self.draft.moves]  # the main line, then each open variation
        self.pending = ""  # a comment that awaits a variation's first move
        self.in_moves = self.finished = False

    def scan(self) -> int:
        """Returns where the game ends."""
        end, draft = self.start, self.draft
        for token in _TOKEN.finditer(self.text, self.start, self.start + MAX_GAME + 1):
            kind = token.lastgroup or ""
            at = token.start(kind) - self.start
            if self._begins_next_game(kind, token):
                break
            if token.end() - self.start > MAX_GAME:
                self._fail(0, f"the game is longer than the limit of {MAX_GAME:,} characters")
                return self._skip_from(end + 1)
            end = token.end()
            if kind == "move":
                self._move(token[kind], at)
            elif kind == "broken_tag":
                draft.has_broken_tag = True
                self._fail(at, _unreadable_tag(token[kind]))
            elif kind == "junk":
                self._junk(token[kind], at)
                if token[kind] == "{" or len(draft.junk) > _MAX_JUNK:
                    return self._skip_from(end)
            else:
                self._other(kind, token, at)
        if len(self.lines) > 1:
            self._fail(end - self.start, "a variation is opened with ( but never closed")
        return end

    def _begins_next_game(self, kind: str, token: re.Match[str]) -> bool:
        if kind == "tag":
            return self.in_moves or self.finished or self._name(token) in self.draft.tags
        if kind == "broken_tag":
            return self.in_moves or self.finished
        if self.finished:  # a comment on the result's own line still belongs to this game
            return kind != "comment" or "\n" in self.text[token.start() : token.start(kind)]
        return kind == "end" and token.end() == len(self.text)

    def _skip_from(self, at: int) -> int:
        """Give up on the rest of the game: it ends where the next tag begins a line."""
        found = _NEXT_GAME.search(self.text, at)
        return found.start() if found else len(self.text)

    def _fail(self, at: int, message: str) -> None:
        self.draft.fault = self.draft.fault or (at, message)

    def _name(self, token: re.Match[str]) -> str:
        return _KNOWN_TAGS.get(token["name"].lower()) or tag_name(token["name"])

    def _move(self, text: str, at: int) -> None:
        self.in_moves = True
        self.draft.move_count += 1
        if not self.draft.fault:
            self.lines[-1].append(Written(text, at, before=self.pending))
            self.pending = ""

    def _junk(self, text: str, at: int) -> None:
        self.draft.junk.append(text)
        line = self.text[self.start + at : self.start + at + 200].partition("\n")[0]
        self.in_moves |= text != "[" and (not self.draft.tags or not self.draft.fault)
        if text == "{":
            self._fail(at, "a comment is opened with { but never closed")
        elif text == "[":
            self._fail(at, _unreadable_tag(line))
        elif text.startswith("/"):
            self._fail(at, "a new position in the middle of a game is not supported")
        else:
            self._fail(at, f"cannot read {quoted(text)} as a move; words belong in a {{comment}}")

    def _other(self, kind: str, token: re.Match[str], at: int) -> None:
        draft, line = self.draft, self.lines[-1]
        if kind == "tag":
            value = token["loose"] if token["value"] is None else re.sub(r'\\(["\\])', r"\1", token["value"])
            draft.tags[self._name(token)], draft.tag_offsets[self._name(token)] = value, at
        elif kind in ("result", "star"):
            if len(self.lines) == 1 or not _CLOSES.match(self.text, token.end()):
                draft.result, self.finished = token[kind], True
        elif draft.fault:
            return
        elif kind == "comment" or (kind == "remark" and token[kind][0] == ";" and draft.tags):
            self._comment(token[kind][1:].removesuffix("}"))
        elif kind == "mark" and line:
            line[-1].marks += ("$7" if token[kind] == "*" else token[kind].strip("()"),)
        elif kind == "open":
            self._open(at)
        elif kind == "close":
            self._close(at)

    def _comment(self, text: str) -> None:
        if line := self.lines[-1]:
            line[-1].comment += " " + text
        elif len(self.lines) > 1:
            self.pending += " " + text
        else:
            self.draft.comment += " " + text

    def _open(self, at: int) -> None:
        if len(self.lines) > MAX_DEPTH:
            self._fail(at, f"variations are nested deeper than the limit of {MAX_DEPTH}")
        elif not self.lines[-1]:
            self._fail(at, "a variation must follow the move that it replaces")
        else:
            self.lines[-1][-1].variations.append([])
            self.lines.append(self.lines[-1][-1].variations[-1])

    def _close(self, at: int) -> None:
        if len(self.lines) == 1:
            self._fail(at, "a ) closes no variation")
        elif not self.lines.pop():
            self.lines[-1][-1].variations.pop()
            self._comment(self.pending)
            self.pending = ""


def drafts(stream: TextIO) -> Iterator[Draft]:
    """Each game of a stream, holding no more than a few times MAX_GAME characters at once."""
    text, start, line, wanted, exhausted, any_game = "", 0, 1, MAX_GAME + 2, False, False
    while True:
        if not exhausted and len(text) - start < wanted:
            more = stream.read(wanted)
            text, start, exhausted = text[start:] + more, 0, not more
            continue
        first = _first_token(text, start)
        line += text.count("\n", start, first)
        start = first
        if start == len(text):
            if exhausted:
                return
            continue
        scanner = _GameScanner(text, start)
        end = scanner.scan()
        if end == len(text) and not exhausted:  # a faulty game whose end is not yet in view
            wanted = 4 * (len(text) - start)
            if wanted > 4 * _MAX_SKIPPED:
                raise CrownheadError(f"line {line}: no game ends within {_MAX_SKIPPED:,} characters; this is not PDN")
            continue
        draft = scanner.draft
        draft.first_line, draft.source = line, text[start:end].rstrip()
        line += text.count("\n", start, end)
        start, wanted = max(end, start + 1), MAX_GAME + 2
        if not draft.is_title or (draft.junk and not any_game and _first_token(text, start) == len(text)):
            any_game = True
            yield draft


def _first_token(text: str, start: int) -> int:
    blank = _BLANK.match(text, start)
    return blank.end() if blank else start
