"""The demo: the board with no calibration and nothing stored, and two stand-ins for when there is no camera."""

from functools import partial
from itertools import cycle

from PySide6.QtCore import QObject

from gazeboard.access.screen import Screen
from gazeboard.ui.feeds import PointerFeed
from gazeboard.ui.offer import DemoOffer
from gazeboard.ui.window import Window
from gazeboard.vision.live import Source
from gazeboard.vision.network import GazeNetwork
from gazeboard.vision.sources import in_real_time
from gazeboard.vision.virtual_patient import asking_for, perform

_PAUSE_S = 5.0


class Demo(QObject):
    def __init__(self, window: Window, camera: Source, network: GazeNetwork) -> None:
        super().__init__(window)
        self._window, self._camera, self._network = window, camera, network
        self._screen = window.engine.screen
        self._has_decided = False
        self.offer = DemoOffer()
        self.offer.patient.clicked.connect(self._watch_patient)
        self.offer.pointer.clicked.connect(self._use_pointer)
        self.offer.camera.clicked.connect(partial(self._show_board, ""))
        window.pages.addWidget(self.offer)
        window.board.leave.clicked.disconnect()
        window.board.leave.clicked.connect(self._leave)
        window.pages.currentChanged.connect(self._give_arrows_to_the_page_shown)
        self._camera_feed = window.watch(camera, network)
        self._camera_feed.gaze_seen.connect(self._offer_if_no_camera)

    def _offer_if_no_camera(self) -> None:
        if not self._has_decided and self._camera_feed.problem:
            self._show_offer()
        self._has_decided = True

    def _show_offer(self) -> None:
        self._window.pages.setCurrentWidget(self.offer)
        self.offer.patient.setFocus()

    def _watch_patient(self) -> None:
        engine = self._window.engine
        engine.start_afresh(Screen())  # the frames were drawn looking at a laptop
        script = [*asking_for(engine.path_to("Suction"), engine.profile.dwell_s), ("centre", _PAUSE_S)]
        patient = Source(lambda: in_real_time(perform(cycle(script))), reopens=False)
        self._window.watch(patient, self._network).picture_seen.connect(self._window.board.show_face)
        self._show_board("Simulated patient.\nA rendered head, read by the real tracker.")

    def _use_pointer(self) -> None:
        self._window.engine.start_afresh(Screen())
        self._window.follow(PointerFeed(self._window, Screen()))
        self._show_board("Simulated gaze.\nRest the pointer in the middle, then on a word.")

    def _show_board(self, caption: str) -> None:
        board = self._window.board
        board.caption.setText(caption)
        board.preview.clear()
        board.leave.setText("Back" if caption else "Quit")
        self._window.pages.setCurrentWidget(board)

    def _leave(self) -> None:
        if not self._window.board.caption.text():
            self._window.close()
            return
        self._window.engine.start_afresh(self._screen)
        self._window.watch(self._camera, self._network)
        self._show_offer()

    def _give_arrows_to_the_page_shown(self) -> None:
        for shortcut in self._window.arrows:
            shortcut.setEnabled(self._window.pages.currentWidget() is not self.offer)
