"""What opening a file would do to things that a person wrote, and the person's answers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from vowelscope.profiles.edits import digest
from vowelscope.profiles.tables import Row

Action = Literal["change", "conflict", "delete", "return", "recordings", "missing_recordings"]
"""`change` replaces a value that the file has seen, and `conflict` one that it hasn't. `return` brings back
what was deleted here. `missing_recordings` are those of attempts that are here without one."""
Choices = Mapping[str, bool]
"""Whether to take each proposal, by its key. One that isn't answered is left for another time."""


@dataclass(frozen=True)
class Proposal:
    action: Action
    table: str
    row: Row
    """As it is here, or else in the file."""
    recommended: bool
    field: str | None = None
    theirs: Any = None
    """The field's value in the file, or the number of recordings."""

    @property
    def key(self) -> str:
        """It changes with either side's content, so an answer never fits what wasn't shown."""
        ours = self.row[self.field] if self.field else self.row.get("history")
        what = self.row.get("uid") or self.row.get("key")
        return digest(self.action, what, self.field, ours, self.field and self.theirs)[:10]


@dataclass
class Changes:
    """What a file brings. What needs an answer is among the `proposals`, and the rest is simply taken in."""

    choices: Choices = field(default_factory=dict)
    preview: bool = False
    """Then what was deleted counts as brought back, so that its recordings are proposed too."""
    added: Counter[str] = field(default_factory=Counter)
    """Rows, by table, as is `removed`."""
    removed: Counter[str] = field(default_factory=Counter)
    entries: list[tuple[str, Row]] = field(default_factory=list)
    """The goals, notes and words that are added, each with its table."""
    combined: list[tuple[str, Row]] = field(default_factory=list)
    """The notes and lessons that both sides changed, of which both versions are kept."""
    proposals: list[Proposal] = field(default_factory=list)

    def ask(self, proposal: Proposal) -> bool | None:
        self.proposals.append(proposal)
        if self.preview:
            return proposal.action == "return" or None
        return self.choices.get(proposal.key)

    @property
    def recommended(self) -> dict[str, bool]:
        return {each.key: each.recommended for each in self.proposals}
