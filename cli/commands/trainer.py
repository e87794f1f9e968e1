"""`vowelscope trainer`."""

from typing import Annotated

import typer

from vowelscope.cli import options
from vowelscope.cli.serving import NoBrowserOption, PortOption, announce, serving


def trainer(
    port: PortOption = 0,
    no_browser: NoBrowserOption = False,
    demo: Annotated[
        bool,
        typer.Option(
            "--demo",
            help="Play the bundled synthetic recording in place of a microphone. "
            "Its attempts stay out of the children's real records.",
        ),
    ] = False,
    vowels: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Offer a TOML or trained vowel set beside the built-in languages."),
    ] = None,
    channel: options.ChannelOption = None,
) -> None:
    """Open the speech-training aid for deaf children in a browser."""
    from vowelscope.learning.vowel_set import BUILT_IN
    from vowelscope.realtime.models import load_model
    from vowelscope.trainer.classroom import Classroom

    # A damaged set is better reported here than on the page.
    if vowels is not None:
        load_model(vowels)
    classroom = Classroom(demo, None if vowels in BUILT_IN else vowels, channel)
    with serving(classroom, port) as server:
        announce(server, "trainer", "", not no_browser)
        server.run()
