"""Tags, moves and comments as strict PDN 3.0.

A library's fingerprints are hashes of this text, apart from its white space. A change would let in duplicates.
"""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crownhead.pdn.game import Step

KNOWN_TAGS = {
    name.lower(): name
    for name in ("FEN", "GameType", "HouseRules", "Result", "Black", "White", "Event", "Site", "Date", "Round")
}

_WIDTH = 79
_MAX_NAME = 80
_PARAGRAPH_BREAK = "\n"  # as an item in a list of words
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
# PDN has no escapes in comments, so we borrow HTML's for a }, and for a paragraph that begins like a tag.
_ESCAPE = re.compile(r"&#(125|91|37|38);")
_NEEDS_ESCAPE = re.compile(r"\}|(?<=\n)[\[%]|&(?=#(?:125|91|37|38);)")


def tag_name(name: str) -> str:
    """The nearest thing to a name that PDN allows."""
    name = re.sub(r"[^A-Za-z0-9_]", "_", name)
    return (name[0].upper() + name[1:] if name[:1].isalpha() else f"X{name}")[:_MAX_NAME]


class TagNames:
    """Gives each tag of one game a name of its own, since a repeated name would begin another game."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._suffix = 1

    def unique(self, wanted: str) -> str:
        name = base = tag_name(wanted)
        while (key := KNOWN_TAGS.get(name.lower(), name)) in self._taken:
            self._suffix += 1
            name = f"{base[: _MAX_NAME - 10]}_{self._suffix}"
        self._taken.add(key)
        return name


def header(tags: Mapping[str, str]) -> str:
    names = TagNames()
    # The standard's own spellings are claimed first, so that a stray "fen" cannot displace "FEN".
    claimed = {name: names.unique(name) for name in sorted(tags, key=lambda name: name not in KNOWN_TAGS.values())}
    return "".join(f'[{claimed[name]} "{_tag_value(value)}"]\n' for name, value in tags.items())


def _tag_value(value: str) -> str:
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", str(value))
    return text.replace("\\", "\\\\").replace('"', '\\"')


def _tidy(comment: str) -> str:
    """A comment with single spaces between its words, and a blank line between its paragraphs."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in _BLANK_LINE.split(comment))
    return "\n\n".join(filter(None, paragraphs))


def read_comments(written: Sequence[str]) -> str:
    """The text that some comments in a row stand for."""
    if not written:
        return ""
    return _ESCAPE.sub(lambda escape: chr(int(escape[1])), _tidy(" ".join(map(str.strip, written))))


def _comment_words(comment: str) -> list[str]:
    if not comment or not (text := _tidy(comment)):
        return []
    text = _NEEDS_ESCAPE.sub(lambda found: f"&#{ord(found[0])};", text)
    return f"{{{text}}}".replace("\n\n", f" {_PARAGRAPH_BREAK} ").split(" ")


def _add_line(words: list[str], steps: Sequence["Step"], first_ply: int) -> None:
    is_interrupted = True
    for ply, step in enumerate(steps, first_ply):
        words += _comment_words(step.before)
        number = ""
        if ply % 2 == 0:
            number = f"{ply // 2 + 1}. "
        elif is_interrupted or step.before:
            number = f"{ply // 2 + 1}... "
        words.append(number + str(step.move) + "".join(mark for mark in step.marks if re.fullmatch("[!?]+", mark)))
        words += [mark for mark in step.marks if re.fullmatch(r"\$[0-9]+", mark)]
        words += _comment_words(step.comment)
        for variation in filter(None, step.variations):
            first = len(words)
            _add_line(words, variation, ply)
            words[first] = "(" + words[first]
            words[-1] += ")"
        is_interrupted = bool(step.comment or step.variations)


def movetext(comment: str, steps: Sequence["Step"], first_ply: int) -> str:
    words = _comment_words(comment)
    _add_line(words, steps, first_ply)
    return _wrapped([*words, "*"])


def _wrapped(words: list[str]) -> str:
    """No line may begin like a tag or a line comment, even inside a comment."""
    pieces, column = [], 0
    for word in words:
        if word == _PARAGRAPH_BREAK:
            pieces.append("\n\n")
            column = 0
            continue
        if column and (column + len(word) < _WIDTH or word[0] in "[%"):
            pieces.append(" ")
            column += 1
        elif column:
            pieces.append("\n")
            column = 0
        pieces.append(word)
        column += len(word)
    return "".join(pieces) + "\n"
