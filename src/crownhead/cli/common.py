"""What the commands share: rule flags, progress bars, and errors without tracebacks."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from crownhead.rules.values import Rules

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PANEL = "House rules"
OptionalTake = Annotated[bool, typer.Option("--optional-take", help="A take may be declined.", rich_help_panel=_PANEL)]
LongKings = Annotated[bool, typer.Option("--long-kings", help="Kings slide any distance.", rich_help_panel=_PANEL)]
MenJumpBack = Annotated[bool, typer.Option("--men-jump-back", help="Men take backwards too.", rich_help_panel=_PANEL)]
Fen = Annotated[str | None, typer.Option(help="The position, like B:W18,K26:B14,K2.", show_default="the opening")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Jobs = Annotated[int, typer.Option(min=1, max=256, help="How many local processes to use.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")]


def rules_from(optional_take: bool, long_kings: bool, men_jump_back: bool) -> Rules:
    return Rules(forced_take=not optional_take, long_kings=long_kings, men_jump_back=men_jump_back)


def seconds(value: float | None) -> float | None:
    if value is not None and not 0 < value < 1e6:
        raise typer.BadParameter("give a number of seconds above 0")
    return value


def printable(text: str) -> str:
    """Text from a file or another program, without the control characters that a terminal would obey."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\N{REPLACEMENT CHARACTER}", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function to call with what is being done, how much is done, and how much there is."""
    from rich.console import Console  # imported late, because Rich is slow to load
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    title = TextColumn("{task.description}", markup=False)
    columns = (title, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False, refresh_per_second=2) as bar:
        task = bar.add_task("", total=None)
        logged = -1

        def show(doing: str, done: int, total: int) -> None:
            nonlocal logged
            bar.update(task, description=doing, completed=done, total=total)
            tenth = 10 * done // max(total, 1)
            if not bar.console.is_terminal and tenth != logged:
                logged = tenth
                note(f"{doing}: {10 * tenth}%")

        bar.live.transient = not bar.console.is_terminal
        yield show
