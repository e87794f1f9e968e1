"""Names spoken vowels, live or in recordings, and adapts to the speaker.

Each name loads its module when it is first used, so importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vowelscope.api import Listening as Listening
    from vowelscope.api import listen as listen
    from vowelscope.api import measure as measure
    from vowelscope.api import recognize as recognize
    from vowelscope.learning.consistent_subset import ConsistentSubset as ConsistentSubset
    from vowelscope.learning.errors import VowelscopeError as VowelscopeError
    from vowelscope.learning.guard_zone import GuardZoneLearner as GuardZoneLearner
    from vowelscope.realtime.models import load_model as load_model
    from vowelscope.realtime.recognizer import Recognizer as Recognizer
    from vowelscope.realtime.records import FrameRecord as FrameRecord
    from vowelscope.realtime.records import Record as Record
    from vowelscope.realtime.records import VowelRecord as VowelRecord

__version__ = "0.2.0"

_MODULES = {
    "recognize": "api",
    "listen": "api",
    "measure": "api",
    "Listening": "api",
    "Recognizer": "realtime.recognizer",
    "load_model": "realtime.models",
    "FrameRecord": "realtime.records",
    "VowelRecord": "realtime.records",
    "Record": "realtime.records",
    "GuardZoneLearner": "learning.guard_zone",
    "ConsistentSubset": "learning.consistent_subset",
    "VowelscopeError": "learning.errors",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_MODULES]
