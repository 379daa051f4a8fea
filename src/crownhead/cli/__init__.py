"""The `crownhead` command. Each subcommand imports what it needs only when it runs, to start quickly."""

import sys

import typer

from crownhead.cli import engine, games, lab, serving
from crownhead.cli.common import note
from crownhead.errors import CrownheadError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
pdn_app = typer.Typer(help="Files of games.", no_args_is_help=True)
tables_app = typer.Typer(help="Endgame tables.", no_args_is_help=True)

app.callback(invoke_without_command=True)(serving.play)
app.command()(serving.serve)
app.command()(engine.analyse)
app.command()(games.review)
app.command()(engine.perft)
app.command()(engine.bench)
app.command()(engine.hub)
app.command()(lab.arena)
app.command()(lab.train)
app.command()(lab.puzzles)
pdn_app.command()(games.check)
tables_app.command("build")(engine.build_tables)
app.add_typer(pdn_app, name="pdn")
app.add_typer(tables_app, name="tables")


def main() -> None:
    try:
        app(prog_name="crownhead")
    except CrownheadError as error:
        note(f"crownhead: {error}")
        sys.exit(1)
    except OSError as error:
        note(f"crownhead: {error.filename}: {error.strerror}" if error.filename else f"crownhead: {error}")
        sys.exit(1)
