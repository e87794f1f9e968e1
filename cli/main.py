"""The `vowelscope` program: finds the command, runs it, and turns errors into one line."""

import io
import os
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from vowelscope import __version__
from vowelscope.cli.messages import complain
from vowelscope.cli.process import prepare_process
from vowelscope.learning.errors import VowelscopeError

# Each is a module of this package, with a function of the same name or a group of commands called `app`.
COMMANDS = (
    "studio",
    "demo",
    "listen",
    "replay",
    "devices",
    "vowels",
    "calibrate",
    "profiles",
    "train",
    "evaluate",
    "inspect",
    "trainer",
    "score",
    "launcher",
)  # fmt: skip


def main() -> None:
    prepare_process()
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            # As an exception, so that drafts and workers are cleaned up.
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    if sys.stdout is None:
        sys.exit("vowelscope: standard output is closed. Send it to a file or to /dev/null instead.")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows code page has no IPA, and a file's name may be no valid Unicode.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Loading only the command that is asked for keeps the start quick.
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build_app(asked or COMMANDS)(prog_name="vowelscope")
    except VowelscopeError as error:
        complain(error)
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        # Output that couldn't be written would otherwise fail again, loudly, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=_program,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in commands:
        module = import_module(f"vowelscope.cli.commands.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(getattr(module, name))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"vowelscope {__version__}")
        raise typer.Exit


def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Recognise vowels, live or in recordings. Try `vowelscope studio` first."""


if __name__ == "__main__":
    main()
