"""Walks through a JSON file of any size, a value at a time."""

import codecs
from collections.abc import Container, Iterator
from itertools import islice
from typing import IO

import ijson

from vowelscope.learning.text_file import encoding_of

MAX_VALUE_MEGABYTES = 100
"""More than the largest vowel set that a profile can hold, in base64."""
CHUNK_BYTES = 2**18
"""Read at once, so that a file is never held whole."""
MOST_KEYS = 200
"""In a row. This and the depth are several times an export's, and stop a damaged file early."""
MOST_DEPTH = 20

Scalar = str | int | float | None


class JsonStream:
    """Each method reads the next value, and raises ValueError if that is of another kind."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        file.seek(0)
        self._decoder = codecs.getincrementaldecoder(encoding_of(file.read(2)))()
        file.seek(0)
        self._unparsed = 0
        self._events = ijson.basic_parse(self, buf_size=CHUNK_BYTES, use_float=True)
        self._event: tuple[str, Scalar] = ("", None)
        self._advance()

    def read(self, size: int) -> bytes:
        """For the parser, which takes only UTF-8. It gets longer chunks the longer a value goes on."""
        if self._unparsed > MAX_VALUE_MEGABYTES * 1_000_000:
            raise ValueError(f"a value is over {MAX_VALUE_MEGABYTES} MB")
        data = self._file.read(size and max(size, self._unparsed // 4))
        self._unparsed += len(data)
        return self._decoder.decode(data).encode()

    def members(self, names: Container[str]) -> Iterator[tuple[str, Scalar]]:
        """These keys of an object, each with its plain value."""
        for key in self._keys():
            if key in names:
                yield key, self._scalar()
            else:
                self._skip()

    def keys_of(self, name: str) -> Iterator[str]:
        """The keys of the object under this key. Read each one's value before asking for the next."""
        for key in self._keys():
            if key == name:
                yield from self._keys()
            else:
                self._skip()

    def rows(self) -> Iterator[dict[str, Scalar]]:
        """A list of flat objects."""
        self._take("start_array")
        while self._event[0] != "end_array":
            yield {key: self._scalar() for key in islice(self._keys(), MOST_KEYS)}
        self._advance()

    def _keys(self) -> Iterator[str]:
        self._take("start_map")
        while self._event[0] != "end_map":
            yield str(self._take("map_key"))
        self._advance()

    def _scalar(self) -> Scalar:
        return self._take("string", "number", "null")

    def _skip(self) -> None:
        depth = 0
        while True:
            depth += self._event[0].startswith("start_") - self._event[0].startswith("end_")
            if depth > MOST_DEPTH:
                raise ValueError("it is nested too deeply")
            self._advance()
            if depth <= 0:
                return

    def _take(self, *kinds: str) -> Scalar:
        kind, value = self._event
        if kind not in kinds:
            raise ValueError(f"unexpected {kind.replace('_', ' ')}")
        self._advance()
        return value

    def _advance(self) -> None:
        try:
            self._event = next(self._events, ("end", None))
        except ijson.JSONError as error:
            raise ValueError("it is cut off, or isn't JSON") from error
        self._unparsed = 0
