"""Loading the model for the vowel set that a profile is used with."""

import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.learning.model import Model
from vowelscope.learning.vowel_set import BUILT_IN
from vowelscope.profiles.database import transaction
from vowelscope.profiles.people import Profile
from vowelscope.profiles.sets import ProfileSet, file_of, identify_file, keep_copy, sets_of
from vowelscope.realtime.models import load_model

DEFAULT_SET = "en"


def choose_model(
    db: sqlite3.Connection,
    profile: Profile | None,
    vowels: str | None = None,
    notify: Notify = unsaid,
) -> tuple[Model, ProfileSet]:
    """The model for `vowels`, or else for the set that the profile was last used with. Writes nothing."""
    known = sets_of(db, profile) if profile else []
    if vowels is None and known:
        return remembered_model(known, notify)
    vowels = DEFAULT_SET if vowels is None else vowels
    model = load_model(vowels)
    if vowels in BUILT_IN or not Path(vowels).is_file():
        return model, ProfileSet(model.vowel_set.name)
    return model, identify_file(known, Path(vowels), model.labels)


def take_up_edited_sets(db: sqlite3.Connection, profile: Profile) -> None:
    """Before an export, so that it holds each of the user's own sets as its file is now."""
    for known in sets_of(db, profile):
        if (path := file_of(known)) and path.read_bytes() != known.content:
            with suppress(VowelscopeError):
                _, edited = remembered_model([known], unsaid)
                with transaction(db):
                    keep_copy(db, profile, edited)


def remembered_model(known: list[ProfileSet], notify: Notify) -> tuple[Model, ProfileSet]:
    last = known[0]
    if last.content is None:
        if last.key not in BUILT_IN:
            raise VowelscopeError(
                f"This release has no set {last.key!r}. Upgrade, or choose one with --vowels."
            )
        return load_model(last.key), last
    if path := file_of(last):
        with suppress(VowelscopeError):
            model = load_model(str(path))
            if last.shares_most_vowels(model.labels):
                return model, identify_file(known, path, model.labels)
    if last.path:
        notify(f"The set {last.name!r} is gone, broken or replaced, so the profile's own copy of it is used.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, Path(last.name).name)
        copy.write_bytes(last.content)
        return load_model(str(copy)), last
