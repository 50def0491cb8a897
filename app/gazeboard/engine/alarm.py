"""Calls for help and urgent phrases, which repeat until a carer answers or the patient cancels."""

_REPEAT_S = 10.0


class Alarm:
    def __init__(self, calls: tuple[str, ...] = ()) -> None:
        self.calls = calls
        self._quiet_s = _REPEAT_S

    def raise_(self, text: str) -> None:
        self.calls, self._quiet_s = (*(call for call in self.calls if call != text), text), 0.0

    def withdraw(self, text: str | None = None) -> None:
        """With no text, all of them."""
        self.calls = tuple(call for call in self.calls if text not in (None, call))

    def due(self, step_s: float) -> tuple[str, ...]:
        self._quiet_s += step_s
        if self._quiet_s < _REPEAT_S:
            return ()
        self._quiet_s = 0.0
        return self.calls
