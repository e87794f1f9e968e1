"""`vowelscope train`: a vowel set from a user's own recordings."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli.data_options import CopiesOption, ManifestArgument, TierOption
from vowelscope.cli.messages import tell
from vowelscope.cli.options import ChannelOption
from vowelscope.cli.saving import ForceOption, check_output
from vowelscope.cli.terminal.reports import counted, say
from vowelscope.learning.text import printable
from vowelscope.learning.vowel_set import BUILT_IN

FEW_TAKES = 3
"""With fewer, a vowel's spread can't be estimated, and its label may be a typing error."""


def train(
    manifest: ManifestArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where the set is written.")],
    tier: TierOption = None,
    channel: ChannelOption = None,
    copies: CopiesOption = None,
    force: ForceOption = False,
) -> None:
    """Make a vowel set from labelled recordings, for use with --vowels FILE."""
    from vowelscope.learning.model_file import save_model
    from vowelscope.recordings.labelled import train_set
    from vowelscope.recordings.manifest import files_of, read_manifest

    entries = read_manifest(manifest, tier, tell, channel)
    check_output(output, force, files_of(manifest, entries))
    model, heard = train_set(entries, printable(output.stem), copies, tell)
    save_model(model, output)

    takes = Counter(entry.vowel for entry in heard)
    say(f"Trained on {counted(len(heard), 'take')}: " + ", ".join(f"{v} {takes[v]}" for v in model.labels))
    if rare := [vowel for vowel in model.labels if takes[vowel] < FEW_TAKES]:
        tell(
            f"Fewer than {FEW_TAKES} takes of {', '.join(rare)}: expect errors, or look for a mistyped label."
        )
    # A bare "en" would mean the built-in set.
    say(f"Use it with --vowels {'./' * (str(output) in BUILT_IN)}{output}")
