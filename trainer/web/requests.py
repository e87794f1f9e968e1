"""What the page may send: the bodies of its requests, and the commands on its socket."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, Field, StrictBool, ValidationError

from vowelscope.profiles.edits import UID_PATTERN
from vowelscope.profiles.people import MAX_NAME_LENGTH
from vowelscope.realtime.audio_file import MAX_CHANNELS
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.birth import checked_birthday
from vowelscope.trainer.records.children import ANIMALS, Animal, Lesson, Look, Pitch, Tolerance
from vowelscope.trainer.records.examples import Item
from vowelscope.trainer.records.period import Day, Period
from vowelscope.trainer.remarks import Excusable
from vowelscope.trainer.scoring import DEFAULT_TOLERANCE

Id = Annotated[int, Field(ge=0, lt=2**63)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH, pattern=r"\S")]
Body = TypeVar("Body", bound=BaseModel)

EXPLAINED_FIELDS = (
    "name",
    "born",
    "lesson",
    "due",
    "day",
    "text",
    "spelling",
    "lowest_pitch",
    "highest_pitch",
)
"""Those that a therapist can get wrong on the page."""


class Sent(BaseModel, extra="forbid"):
    """Of a change, only the fields that were sent count."""


class ChildChanges(Sent):
    name: Name = ""
    language: str = ""
    born: Annotated[date, Field(strict=True), AfterValidator(checked_birthday)] | None = None
    animal: Animal = ANIMALS[0]
    tolerance: Tolerance = DEFAULT_TOLERANCE
    keeps_recordings: StrictBool = False
    strict_about: tuple[Excusable, ...] = ()
    lowest_pitch: Pitch | None = None
    highest_pitch: Pitch | None = None
    look: Look | None = None
    lesson: Lesson = ()
    earlier_lesson: Lesson | None = None
    """The lesson that `lesson` is an edit of. If another window has changed it since, nothing is saved."""


class NewChild(ChildChanges):
    name: Name


class AttemptChanges(Sent):
    hit: StrictBool | None = None
    accepted: StrictBool | None = None


class Upload(BaseModel):
    """The query of a request whose body is a recording."""

    language: str
    channel: int | None = Field(None, ge=1, le=MAX_CHANNELS)


class Dates(BaseModel):
    """The query for a report: its period, and another to compare it with."""

    first: Day | None = None
    last: Day | None = None
    compared_first: Day | None = None
    compared_last: Day | None = None

    @property
    def period(self) -> Period:
        return Period(self.first, self.last)

    @property
    def so_far(self) -> Period:
        """What a wrong clock has dated in the future is left out, unless it is asked for."""
        return Period(self.first, self.last or date.today())

    @property
    def compared(self) -> Period | None:
        given = self.compared_first or self.compared_last
        return Period(self.compared_first, self.compared_last) if given else None


class Contents(BaseModel):
    """The query for a file of children: what it holds beside their practice."""

    recordings: bool = False
    notes: bool = False


class Opening(BaseModel):
    """The query of a request whose body is a file of children."""

    only: Id | None = None
    """The child's place in the file, from 0."""
    into: Id | Literal["new"] | None = None
    """The child here who it is. By default the one that the file came from, if any."""
    restore: bool = False
    apply: bool = False
    take: str = ""
    keep: str = ""
    """The keys of the proposals that were ticked, and of those that weren't, parted by spaces."""


class _Ids(BaseModel):
    child: Id = 0
    attempt: Id = 0
    uid: str = Field("", pattern=UID_PATTERN)


class Start(Sent):
    """A socket's first message: a game, an `example` to record, the studio, or else a check of the level."""

    studio: StrictBool = False
    child: Id | None = None
    exercise: Exercise = Exercise("explore")
    example: Item | None = None


class Command(Sent):
    """A later message. It has one of these; `helped` goes with `point`."""

    pause: StrictBool | None = None
    reopen: StrictBool = False
    demonstrate: StrictBool | None = None
    aim: str | None = None
    skip: StrictBool = False
    overrule: StrictBool | None = None
    accept: StrictBool = False
    drop_model: str | None = None
    discard: StrictBool = False
    undo: StrictBool = False
    playing: StrictBool | None = None
    echo: StrictBool = False
    point: str | None = None
    helped: StrictBool = False


def parse(kind: type[Body], content: str | bytes) -> Body:
    with _refusing():
        return kind.model_validate_json(content or "{}")


def parse_query(kind: type[Body], query: Mapping[str, str]) -> Body:
    with _refusing():
        return kind.model_validate(dict(query))


def parse_ids(path: Mapping[str, str]) -> dict[str, Any]:
    return parse_query(_Ids, path).model_dump(exclude_unset=True)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        field = str(problem["loc"][0]) if problem["loc"] else "request"
        kind = field if field in EXPLAINED_FIELDS else "request"
        raise Refusal(kind, f"{field}: {problem['msg']}.") from None
