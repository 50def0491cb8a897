"""What the pages do by themselves while nothing is selected: offer the menu, close it, and go home."""

from gazeboard.access.method import AccessMethod
from gazeboard.boards.navigation import Navigator

# In the time that one selection may take.
_OFFER, _MENU, _PAGE = 0.75, 2.5, 8


class Idling:
    """Begins at a selection."""

    def __init__(self) -> None:
        self.shown_s = self._idle_s = 0.0
        self._has_offered = False

    def wait(self, step_s: float) -> None:
        self._idle_s += step_s
        self.shown_s += step_s

    def is_long(self, method: AccessMethod) -> bool:
        return self._idle_s > _PAGE * method.patience_s

    def turn_pages(self, navigator: Navigator, method: AccessMethod) -> None:
        is_home = navigator.is_at_root and not navigator.is_spelling
        if self.is_long(method) and not (is_home or navigator.is_spelling):
            navigator.go_home()
        elif navigator.is_in_menu:
            if self.shown_s > method.patience_s * (_MENU if navigator.menu_zone else _OFFER):
                navigator.close_menu()
        # Home is where someone waits to say yes or no, so there it is offered only once.
        elif navigator.offers_menu and self.shown_s > method.patience_s and not (is_home and self._has_offered):
            self._has_offered = True
            navigator.open_menu()
