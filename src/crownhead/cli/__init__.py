"""The `crownhead` command. Each subcommand imports what it needs only when it runs, to start quickly."""

import sys

import typer

from crownhead.cli import engine, lab
from crownhead.cli.common import note
from crownhead.errors import CrownheadError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
tables_app = typer.Typer(help="Endgame tables.", no_args_is_help=True)

app.command()(engine.analyse)
app.command()(engine.perft)
app.command()(engine.hub)
app.command()(lab.arena)
app.command()(lab.train)
tables_app.command("build")(engine.build_tables)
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
