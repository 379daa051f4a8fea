"""The commands that open the game."""

from typing import Annotated

import typer


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Use exactly this port.", show_default="8573, or the next free")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Let other devices on the home network play.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy in front, like https://club.example.")
    ] = None,
    log_requests: Annotated[bool, typer.Option("--log-requests", help="Log each request to stderr.")] = False,
) -> None:
    """Serve the game, print its address and open the browser."""
    from crownhead.web.server import run

    run(port=port, browser=not no_browser, lan=lan, public_url=public_url, log_requests=log_requests)


def play(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """English draughts. With no command, open the game in the browser."""
    if version:
        from crownhead import __version__

        print(__version__)
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()
