"""`vowelscope devices`."""

from dataclasses import asdict
from typing import Annotated

import typer

from vowelscope.cli.options import Format, FormatOption
from vowelscope.cli.output import Writer
from vowelscope.realtime.devices import choose_device, distinct_devices, input_devices
from vowelscope.recordings.layout import Column, cell_width


def devices(
    format: FormatOption = Format.table,
    every: Annotated[
        bool, typer.Option("--all", help="On Windows, list a microphone under each of its sound systems.")
    ] = False,
) -> None:
    """List the microphones and other inputs."""
    found = input_devices()
    default = choose_device(found, None)
    if not every:
        found = distinct_devices(found)
    columns = [
        Column("number", 6, 0),
        Column("name", max(cell_width(each.name) for each in found)),
        Column("system", max(cell_width(each.system) for each in found)),
        Column("channels", 8, 0),
        Column("rate", 6, 0),
        Column("default", 7),
    ]
    Writer(format, columns).write(asdict(each) | {"default": each == default} for each in found)
