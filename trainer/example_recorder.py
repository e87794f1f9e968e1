"""Recording a grown-up's example of a vowel or word. A take is stored only when they keep it."""

import base64
from collections.abc import Callable, Iterator

from vowelscope.realtime.loop import hear
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.source import Event, Source
from vowelscope.realtime.utterances import Utterances
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.judge import Judge, obstacle_in
from vowelscope.trainer.records.examples import Item
from vowelscope.trainer.session import Message
from vowelscope.trainer.tape import Tape


class ExampleRecorder:
    """It wants sound until it has a `take`."""

    def __init__(self, judge: Judge, item: Item, send: Callable[[Message], object]) -> None:
        names = {word.id: word.written or word.text for word in judge.vocabulary().words}
        if item.vowel not in judge.model.labels or (item.word and item.word not in names):
            raise Refusal("no_entry", "There is no such vowel or word.")
        self._judge, self._item, self._send = judge, item, send
        self._name = names.get(item.word, f"/{item.vowel}/")
        self.take: bytes | None = None

    def listen(self, source: Source) -> Iterator[Event | None]:
        utterances, tape = Utterances(), Tape(source.rate)
        for heard in hear(source, Recognizer(self._judge.model, source.rate, adapt=False, frames=True)):
            tape.add(heard.event)
            for utterance in filter(None, map(utterances.add, heard.records)):
                if obstacle := obstacle_in(utterance, self._judge.adults_scorer):
                    self._send({"type": "answer", "outcome": obstacle})
                elif not self.take:
                    self.take = tape.cut(utterance.start, utterance.end)
                    self._send({"type": "take", "wav": base64.b64encode(self.take).decode()})
            yield heard.event

    def keep(self) -> None:
        if self.take and not self._judge.log.demo:
            self._judge.log.examples.save(self._item, self.take, self._name)
        self._send({"type": "kept"})
