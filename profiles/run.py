"""One run with a profile: start from its state, and save what is learned as it comes."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue

from vowelscope.learning.errors import Notify, unsaid
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.model import Model
from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import MEMORY, Speaker
from vowelscope.profiles.database import open_database, transaction
from vowelscope.profiles.journal import Journal
from vowelscope.profiles.models import choose_model
from vowelscope.profiles.people import Profile, claim, find_or_create_profile, find_profile, get_profile
from vowelscope.profiles.sets import remember_set
from vowelscope.realtime.records import Record, VowelRecord

SAVE_EVERY_SECONDS = 1.0
"""What a crash can lose. Saving each vowel would keep the disk busy."""


class ProfileRun:
    """A profile's speaker, whose new observations are saved as they come.

    A thread of its own writes them, so that a slow disk never stalls listening.
    """

    def __init__(self, profile: Profile, model: Model, journal: Journal, command: str) -> None:
        self.profile = profile
        self.model = model
        self.earlier = [each for each in journal.read() if each.vowel in model.labels]
        self.speaker = Speaker(model, self.earlier)
        self._journal = journal
        self._command = command
        self._unsaved: SimpleQueue[tuple[list[Observation], bool]] = SimpleQueue()
        self._failure: Exception | None = None

    def save(self, records: Iterable[Record]) -> None:
        """Keep the learned vowels among the records. Raises if earlier ones couldn't be written."""
        self.save_observations(
            Observation(record.vowel, record.measurements)
            for record in records
            if isinstance(record, VowelRecord) and record.learned and record.vowel
        )

    def save_observations(self, observations: Iterable[Observation], *, anew: bool = False) -> None:
        """`anew` puts them in the place of all that this run has saved."""
        if self._failure:
            raise self._failure
        if (batch := list(observations)) or anew:
            self._unsaved.put((batch, anew))

    @contextmanager
    def saving(self) -> Iterator[None]:
        ended = threading.Event()
        writer = threading.Thread(target=self._write_until, args=(ended,), name="profile writer", daemon=True)
        writer.start()
        try:
            yield
        finally:
            ended.set()
            writer.join()
            if self._failure:
                raise self._failure

    def _write_until(self, ended: threading.Event) -> None:
        last = False
        try:
            while not last:
                last = ended.wait(SAVE_EVERY_SECONDS)
                batches = [self._unsaved.get() for _ in range(self._unsaved.qsize())]
                restarts = [place for place, (_, anew) in enumerate(batches) if anew]
                observations = [each for batch, _ in batches[max(restarts, default=0) :] for each in batch]
                write = self._journal.replace if restarts else self._journal.append
                write(observations, self._command, self.model.fingerprint)
        except Exception as error:
            self._failure = error


@contextmanager
def use_profile(
    name: str,
    vowels: str | None = None,
    *,
    command: str,
    adapt: bool = True,
    front_end: FrontEnd = "full",
    notify: Notify = unsaid,
) -> Iterator[ProfileRun]:
    """Opens or makes a profile, for the length of a `with` block.

    name: the profile's.
    vowels: the vowel set. By default the one that it was last used with.
    command: names this run, for `profiles undo`.
    adapt: without it the profile must exist, and is only read.
    front_end: "formants" or "bands" names vowels from those alone.
    notify: gets a line for each thing that the user should know.

    >>> with use_profile("Ana", "es", command="lesson") as run:
    ...     with AudioFile("recordings/synthetic-es.flac") as audio:
    ...         run.save(records_of(audio, Recognizer(run.speaker, audio.rate)))
    >>> with use_profile("Ana", command="lesson", adapt=False) as run:
    ...     run.model.vowel_set.name, bool(run.earlier)
    ('es', True)
    """
    with open_database() as db, ExitStack() as stack:
        profile = find_profile(db, name) if adapt else get_profile(db, name)
        if profile and adapt:
            stack.enter_context(claim(profile))
        # The model comes first, so that a mistyped set leaves no new profile behind.
        model, used = choose_model(db, profile, vowels, notify)
        if profile is None:
            with transaction(db):
                profile, _ = find_or_create_profile(db, name)
                remember_set(db, profile, used)
            notify(f"Made a new profile {profile.name!r}.")
            stack.enter_context(claim(profile))
        elif adapt:
            remember_set(db, profile, used)
        journal = Journal(db, profile, used.key, MEMORY)
        run = ProfileRun(profile, model.with_front_end(front_end), journal, command)
        if adapt:
            stack.enter_context(run.saving())
        yield run
