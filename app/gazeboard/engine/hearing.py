"""Keeps the partner's line that the person is answering."""

_KEPT_S = 120.0  # assumed: time to read the question and begin an answer
_LONGEST_LINE = 300  # characters; more than anyone says in the listener's longest stretch


class Hearing:
    def __init__(self) -> None:
        self.line = ""
        self._newest = ""
        self._heard_at_s = 0.0

    def hear(self, text: str, time_s: float) -> None:
        """It becomes the line at the next `update`."""
        self._newest, self._heard_at_s = " ".join(text.split())[-_LONGEST_LINE:], time_s

    def update(self, time_s: float, *, listens: bool, is_answering: bool) -> None:
        """Once a reply is being chosen or written, it stays a reply to the same line."""
        if not listens or time_s - self._heard_at_s > _KEPT_S:
            self._newest = ""
        if not (listens and is_answering):
            self.line = self._newest
