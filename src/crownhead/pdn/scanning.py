"""Cutting a stream of text into games, and each game into tags and written moves."""

import re
from collections.abc import Iterator

from crownhead.errors import CrownheadError, quoted
from crownhead.pdn.boundaries import Boundaries
from crownhead.pdn.draft import Draft, Notes, Written
from crownhead.pdn.tokens import (
    BLANK_LINE,
    COMMENT_TEXT,
    GAME_START,
    MOVE,
    SPACE,
    Token,
    could_begin_game,
    gap_before,
    heading_at,
    is_opening_move,
    kind_of,
    move_number,
    token_at,
)
from crownhead.pdn.writing import KNOWN_TAGS, TagNames, tag_name
from crownhead.rules.values import Rules

MAX_GAME = 500_000
MAX_DEPTH = 100
_MAX_SKIPPED = 64_000_000
_MAX_JUNK = 200
_LOOKAHEAD = 10_000  # characters kept in view beyond the longest game
_ONLY_MOVE = "$7"  # what a book's star means
_HEADER_KINDS = ("tag", "broken_tag", "setup")
_WORD_KINDS = ("junk", "note", "verdict", "score", "star", "open", "close", "mark")
_BETWEEN_GAMES = re.compile(rf"[{SPACE}.,|]*+")
_CLOSING_PUNCTUATION = re.compile(r"[.,|]*+")
_FEN_IN_SETUP = re.compile(r'"(.*)"|([BW]:.*)')


def _unreadable_tag(text: str) -> str:
    return f'cannot read the tag {quoted(text)}; a tag looks like [Event "Club night"]'


def _unreadable_move(text: str) -> str:
    return f"cannot read {quoted(text)} as a move; words belong in a {{comment}}"


def _written_name(tag: Token) -> str:
    name = tag["name"]
    return KNOWN_TAGS.get(name.lower()) or (tag_name(name) if name.isascii() else name)


class _GameScanner:
    """Reads tokens until one game ends."""

    def __init__(self, text: str, start: int, default_rules: Rules) -> None:
        self.text, self.start, self.draft = text, start, Draft()
        self.end = start  # of what has been read so far
        self.boundaries = Boundaries(self.draft, default_rules)
        self.lines = [self.draft.moves]  # the main line, then each open variation
        self.pending: Notes | None = None  # what is written ahead of the move that it is about
        self.tag_names = TagNames()
        self.written_names: dict[str, None] = {}  # an ordered set
        self.first_heading = ""
        self.has_header = self.has_setup = False
        self.is_past_header = self.is_finished = False

    def scan(self) -> None:
        while True:
            token = token_at(self.text, self.end)
            kind = kind_of(token)
            if self._begins_next_game(kind, token):
                break
            # The * that the writer adds to a game of the greatest length does not count.
            if token.end() - self.start > MAX_GAME + (len("\n*") if kind == "star" else 0):
                self.draft.is_too_long = True
                return
            self.end = token.end()
            if kind == "move":
                self._move(token)
            elif kind not in _WORD_KINDS or not self._take_heading(kind, token):
                self._other(kind, token)
        if len(self.lines) > 1:
            self._fail("a variation is opened with ( but never closed", self.end)
        self.end = _end_of(_CLOSING_PUNCTUATION, self.text, self.end)

    @property
    def is_title(self) -> bool:
        """Whether this was just some words between games. They may hold what looks like a move, as "12-14 May" does."""
        draft = self.draft
        if self.has_header or draft.is_too_long:
            return False
        if not draft.moves:
            return not draft.fault
        is_numbered = move_number(token_at(self.text, self.start)) is not None
        return (
            bool(draft.junk) and len(draft.moves) < 3 and not is_numbered and not is_opening_move(draft.moves[0].text)
        )

    def _begins_next_game(self, kind: str, token: Token) -> bool:
        if self.is_finished:
            return not self._belongs_with_result(kind, token)
        if kind in _HEADER_KINDS:
            return self._header_begins_game(kind, token)
        if kind == "end" or not self.lines[-1]:
            return kind == "end"
        gap = gap_before(token)
        if kind != "move":
            is_heading = kind in ("junk", "note", "comment") or self.text.startswith("***", token.start(kind))
            return is_heading and "\n" in gap and self.boundaries.heading_begins_game(token)
        if "\n" not in gap and "1" not in gap:
            return False
        if len(self.lines) > 1:  # a variation that was left open does not swallow the next game
            return move_number(token) == 1 and is_opening_move(token[kind]) and "\n" in gap
        return self.boundaries.move_begins_game(token)

    def _belongs_with_result(self, kind: str, token: Token) -> bool:
        """Whether a token repeats the result, or is a remark on the same line."""
        gap = gap_before(token)
        if kind in ("score", "verdict") and not BLANK_LINE.search(gap):
            return True
        if "\n" in gap or move_number(token) is not None:
            return False
        if kind in _WORD_KINDS:
            words = heading_at(self.text, token.start(kind))
            following = token_at(self.text, token.start(kind) + len(words))
            return bool(words) and (kind_of(following) != "move" or "\n" in gap_before(following))
        return kind == "comment"

    def _header_begins_game(self, kind: str, token: Token) -> bool:
        if kind == "setup" and self.draft.moves:
            return "\n" in gap_before(token) and (not self.draft.tags or self.has_setup or _is_set_apart(token))
        if kind == "setup":
            return self.has_setup
        if self.is_past_header or kind == "broken_tag":
            return self.is_past_header
        # A problem has no moves, so only a repeated tag shows where the next begins. Two Annotator lines do not.
        name = _written_name(token)
        if name not in self.written_names:
            return False
        return name.lower() in KNOWN_TAGS or name != next(reversed(self.written_names)) or _is_set_apart(token)

    def _take_heading(self, kind: str, token: Token) -> bool:
        """Read a line of words before the first move, or after the result. Returns whether it was one."""
        draft, start = self.draft, token.start(kind)
        if self.is_finished:
            if kind in ("score", "verdict"):
                return False
        elif draft.moves or draft.fault or (self.has_header and kind not in ("junk", "note")):
            return False
        words = heading_at(self.text, start)
        if not words or (self.has_header and not self.is_finished and (MOVE.search(words) or set(words) & set('[]"'))):
            return False
        self.end = max(self.end, start + len(words))
        self.is_past_header = True
        self.first_heading = self.first_heading or words
        follows_score = self.is_finished and not draft.result[-1:].isalpha()
        if any(map(str.isalpha, words)) and not follows_score:
            self._comment(words)
        return True

    def _other(self, kind: str, token: Token) -> None:
        text, at = token[kind], token.start(kind)
        match kind:
            case "tag":
                self._tag(token)
            case "broken_tag":
                self.has_header = True
                self._fail(_unreadable_tag(text), at)
            case "setup":
                self._setup(text, at)
            case "comment":
                self._comment(text[1:-1])
            case "brace":
                self._comment_with_braces(at)
            case "remark" if text[0] == ";" and self.draft.tags:
                self._comment(text[1:])
            case "note":
                self._comment(text.strip("-"))
            case "mark" if self.lines[-1]:
                self.lines[-1][-1].annotate().marks.append(text.strip("()"))
            case "star":
                self._star(token)
            case "score" | "verdict":
                self._result(kind, token)
            case "open":
                self._open(at)
            case "close":
                self._close(at)
            case "junk":
                self._junk(text, at)

    def _fail(self, message: str, at: int) -> None:
        self.draft.fault = self.draft.fault or (at - self.start, message)

    def _tag(self, token: Token) -> None:
        self.has_header = True
        self.written_names[_written_name(token)] = None
        name = self.tag_names.unique(_written_name(token))
        self.draft.tags[name] = (
            token["loose"] if token["value"] is None else re.sub(r'\\(["\\])', r"\1", token["value"])
        )
        self.draft.tag_offsets[name] = token.start("tag") - self.start

    def _setup(self, text: str, at: int) -> None:
        found = _FEN_IN_SETUP.search(text)
        if self.draft.moves or not found:
            self._fail("a new position in the middle of a game is not supported", at)
            return
        self.has_header = self.has_setup = self.is_past_header = True
        self.draft.tags["FEN"] = found[1] or found[2] or ""
        self.draft.tag_offsets["FEN"] = at - self.start

    def _move(self, token: Token) -> None:
        self.is_past_header = True
        self.lines[-1].append(Written(token["move"], token.start("move") - self.start, self.pending))
        self.pending = None

    def _junk(self, text: str, at: int) -> None:
        if len(self.draft.junk) < _MAX_JUNK:
            self.draft.junk.append(text)
        if text == "[":
            self._fail(_unreadable_tag(self.text[at : at + 200].partition("\n")[0]), at)
            return
        self.is_past_header |= not self.draft.tags or not self.draft.fault  # the rest of a broken tag does not count
        self._fail(_unreadable_move(text), at)

    def _star(self, token: Token) -> None:
        """A star ends a game in PDN, but in a book it marks the only good move."""
        following = token_at(self.text, token.end())
        kind, gap, line = kind_of(following), gap_before(following), self.lines[-1]
        is_on_same_line = "\n" not in gap
        if line and not gap_before(token):  # 23-19*
            if kind == "move":
                is_mark = not _is_set_apart(following) or not could_begin_game(following)
                is_mark &= is_on_same_line or move_number(following) != 1
            else:
                is_mark = is_on_same_line and kind not in (*_HEADER_KINDS, "end", "remark")
        elif kind == "move" and (not gap or (is_on_same_line and move_number(token))):  # *8-11, or 2. * 8-11
            self.pending = self.pending or Notes()
            self.pending.marks.append(_ONLY_MOVE)
            return
        else:
            is_mark = bool(line) and self._game_goes_on(following)
        if is_mark:
            line[-1].annotate().marks.append(_ONLY_MOVE)
        elif len(self.lines) == 1 or kind != "close":
            self.draft.result, self.is_finished = "*", True

    def _result(self, kind: str, token: Token) -> None:
        text, following = token[kind], token_at(self.text, token.end())
        is_in_variation = len(self.lines) > 1
        if self.is_finished:
            self.draft.result = text if self.draft.result == "*" else self.draft.result
        elif kind == "verdict" and (is_in_variation or self._game_goes_on(following, across_lines=True)):
            self._comment(text)
        elif self._game_goes_on(following):
            self._fail(f"{quoted(text)} is a result, but the moves go on after it", token.start(kind))
        elif not is_in_variation or kind_of(following) != "close":
            self.draft.result, self.is_finished = text, True

    def _game_goes_on(self, following: Token, *, across_lines: bool = False) -> bool:
        """Whether the token after what looks like a game's end is another move of that game."""
        if kind_of(following) != "move" or _is_set_apart(following):
            return False
        if not self.draft.moves:
            return self.has_header and across_lines  # "White wins" as a problem's caption
        if (number := move_number(following)) is not None:
            return number > 1
        if "\n" in gap_before(following) and not across_lines:
            return False
        return not could_begin_game(following) or self.boundaries.reads_better_as_same_game(following)

    def _comment(self, text: str) -> None:
        if line := self.lines[-1]:
            line[-1].annotate().comments.append(text)
        elif len(self.lines) > 1:
            self.pending = self.pending or Notes()
            self.pending.before.append(text)
        else:
            self.draft.comments.append(text)

    def _comment_with_braces(self, at: int) -> None:
        """A comment may hold a {. But in a typed game, one that comes after moves shows that a } was left out."""
        is_typed = self.draft.tags.get("GameType") != "21"
        while self.text.startswith("{", stop := _end_of(COMMENT_TEXT, self.text, self.end)):
            if is_typed and (MOVE.search(self.text, self.end, stop) or BLANK_LINE.search(self.text, self.end, stop)):
                break
            self.end = stop + 1
        if self.text.startswith("}", stop):
            self.end = stop + 1
            self._comment(self.text[at + 1 : stop])
        else:
            self.is_past_header = True
            self._fail("a comment is opened with { but never closed", at)

    def _open(self, at: int) -> None:
        if len(self.lines) > MAX_DEPTH:
            self._fail(f"variations are nested deeper than the limit of {MAX_DEPTH}", at)
        elif not self.lines[-1]:
            self._fail("a variation must follow the move that it replaces", at)
        else:
            variation: list[Written] = []
            self.lines[-1][-1].annotate().variations.append(variation)
            self.lines.append(variation)

    def _close(self, at: int) -> None:
        if len(self.lines) == 1:
            self._fail("a ) closes no variation", at)
        elif not self.lines.pop() and self.pending:
            self._comment(" ".join(self.pending.before))
            self.pending = None


def _is_set_apart(token: Token) -> bool:
    return bool(BLANK_LINE.search(gap_before(token)))


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


class _Window:
    """The part of a stream that is in view: at least the longest game, unless the stream ends sooner."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self.text, self.start, self.line = "", 0, 1

    def fill(self) -> bool:
        """Returns whether any text is left."""
        while len(self.text) - self.start < MAX_GAME + _LOOKAHEAD and (more := next(self._chunks, "")):
            self.text, self.start = self.text[self.start :] + more, 0
        return self.start < len(self.text)

    def take(self, end: int) -> str:
        taken = self.text[self.start : end]
        self.start, self.line = end, self.line + taken.count("\n")
        return taken

    def take_long_game(self, read_to: int) -> str:
        """The text up to the next line that plainly begins a game."""
        first_line, pieces, length = self.line, [self.take(read_to)], 0
        while self.fill():
            stop = min(self.start + MAX_GAME, len(self.text))
            found = GAME_START.search(self.text, self.start, stop + _LOOKAHEAD)
            pieces.append(self.take(found.end() if found else stop))
            length += len(pieces[-1])
            if found:
                break
            if length > _MAX_SKIPPED:
                raise CrownheadError(
                    f"line {first_line}: no game ends within {_MAX_SKIPPED:,} characters; this is not PDN"
                )
        return "".join(pieces)


def drafts(chunks: Iterator[str], default_rules: Rules) -> Iterator[Draft]:
    """Each game of some text, which comes in chunks with \\n for its line ends."""
    window, has_games, title = _Window(chunks), False, None
    while window.fill():
        if window.take(_end_of(_BETWEEN_GAMES, window.text, window.start)):
            continue
        scanner = _GameScanner(window.text, window.start, default_rules)
        scanner.scan()
        draft, end = scanner.draft, max(scanner.end, window.start + 1)
        draft.first_line = window.line
        draft.source = (window.take_long_game(end) if draft.is_too_long else window.take(end)).rstrip()
        if not scanner.is_title:
            has_games = True
            yield draft
        elif title is None and (draft.fault or scanner.first_heading.strip("* ")):
            draft.fault = draft.fault or (0, _unreadable_move(scanner.first_heading.split()[0]))
            title = draft
    if title and not has_games:  # words alone are not a file of no games
        yield title
