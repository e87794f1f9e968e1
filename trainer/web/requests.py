"""What the page may send: the bodies of its requests, and the commands on its socket."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, StrictBool, TypeAdapter, ValidationError

from vowelscope.profiles.people import MAX_NAME_LENGTH
from vowelscope.realtime.audio_file import MAX_CHANNELS
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.children import ANIMALS, Age, Animal, Lesson, Tolerance
from vowelscope.trainer.scoring import DEFAULT_TOLERANCE

Id = Annotated[int, Field(ge=0, lt=2**63)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH, pattern=r"\S")]
Body = TypeVar("Body", bound=BaseModel)

_IDS = TypeAdapter(dict[str, Id])
_EXPLAINED_FIELDS = ("name", "age", "lesson")
"""Those that a therapist can get wrong on the page."""


class Sent(BaseModel, extra="forbid"):
    """Of a change, only the fields that were sent count."""


class ChildChanges(Sent):
    name: Name = ""
    language: str = ""
    age: Age | None = None
    animal: Animal = ANIMALS[0]
    tolerance: Tolerance = DEFAULT_TOLERANCE
    keeps_recordings: StrictBool = False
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


class Start(Sent):
    """A socket's first message: a child and an exercise, or neither for a check of the level."""

    child: Id | None = None
    exercise: Exercise = Exercise("explore")


class Command(Sent):
    """A later message. It has one of these."""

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


def parse(kind: type[Body], content: str | bytes) -> Body:
    with _refusing():
        return kind.model_validate_json(content or "{}")


def parse_ids(numbers: dict[str, str]) -> dict[str, int]:
    with _refusing():
        return _IDS.validate_python(numbers)


def parse_upload(query: Mapping[str, str]) -> Upload:
    with _refusing():
        return Upload.model_validate(dict(query))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        field = str(problem["loc"][0]) if problem["loc"] else "request"
        kind = field if field in _EXPLAINED_FIELDS else "request"
        raise Refusal(kind, f"{field}: {problem['msg']}.") from None
