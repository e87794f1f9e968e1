"""Problems that the page can explain in its own language."""

from vowelscope.learning.errors import VowelscopeError


class Refusal(VowelscopeError):
    """`kind` names the page's text for it: "error.<kind>" in web/page/text."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind
