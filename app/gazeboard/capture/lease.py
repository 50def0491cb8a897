"""Lets one thread at a time use the camera drivers.

OpenCV keeps DirectShow's state in one unlocked object for the whole process. Two captures of one camera share it, and
closing either frees what the other is reading. A plain lock would not do, since a driver can block for ever.
"""

import threading
import time


class Lease:
    """A lock that its holder must keep renewing. Once it has run out, another thread may take it over."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._holder: object | None = None
        self._ends_s = 0.0

    def take(self, holder: object, for_s: float, patience_s: float) -> bool:
        """False if someone else still holds it after `patience_s`."""
        deadline_s = time.monotonic() + patience_s
        with self._changed:
            while self._holder is not None and (now_s := time.monotonic()) < self._ends_s:
                if now_s >= deadline_s:
                    return False
                self._changed.wait(min(deadline_s, self._ends_s) - now_s)
            self._holder, self._ends_s = holder, time.monotonic() + for_s
            return True

    def renew(self, holder: object, for_s: float) -> bool:
        """False if it has been taken over."""
        with self._changed:
            if self._holder is holder:
                self._ends_s = time.monotonic() + for_s
            return self._holder is holder

    def give_back(self, holder: object) -> None:
        with self._changed:
            if self._holder is holder:
                self._holder = None
                self._changed.notify_all()
