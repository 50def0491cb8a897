"""Joins one person's selector to the engine: it follows their settings, and says why nothing can be selected."""

from collections.abc import Mapping
from dataclasses import replace

from gazeboard.access.fill_light import FillLight
from gazeboard.access.lids import Blink
from gazeboard.access.method import AccessMethod
from gazeboard.access.screen import Screen
from gazeboard.access.selector import Selector
from gazeboard.boards.cells import SPEAKING, Cell, Role
from gazeboard.engine.events import Blinked, Outbox, ProfileChanged, State
from gazeboard.engine.turning import Turning
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample, Validity
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Mark
from gazeboard.text.languages import translator
from gazeboard.zones import Zone

_BLINK_S = 0.75  # the eyes are lost for this long in a slow blink, which is not worth telling anyone


class Selection:
    def __init__(self, person: Person, measured: Screen, outbox: Outbox) -> None:
        self._person, self._measured, self._outbox = person, measured, outbox
        self.method = person.profile.method
        self._turning, self._fill_light = Turning(), FillLight()
        self.offered: Mapping[Zone, Cell] | None = None
        """The cells that the selector is working on. None makes it start again."""
        self._followed = 0
        self._validity = Validity.NO_PICTURE
        self._unseen_s: float | None = None
        """Since the eyes were last read. None if they have not been since the picture began."""
        self._absent_s: float | None = None
        """Since the person last attended. None until they do, since nobody rests before they have been seen."""
        self._stored_traits = person.profile.traits
        self.selector: Selector
        self._start_afresh()

    @property
    def has_seen_eyes(self) -> bool:
        return self._unseen_s is not None

    @property
    def is_asleep(self) -> bool:
        after_s = self._person.profile.rest_after_s
        is_absent = self._absent_s is not None and self._absent_s > after_s
        return bool(after_s) and self.method.needs_eyes and (is_absent or self.selector.lids.are_nodding_off)

    @property
    def state(self) -> State:
        if self.method.needs_eyes and (self._unseen_s is None or self._unseen_s > _BLINK_S):
            return State[self._validity.name]
        if self.selector.is_finding_centre:
            return State.FINDING_NEUTRAL
        if self.selector.is_paused:
            return State.PAUSED
        return State.READY if self.selector.is_ready else State.WAITING_FOR_CENTRE

    def add_to(self, view: View) -> View:
        selector = self.selector
        return replace(
            view,
            method=self.method,
            pointed=selector.pointed if selector.pointed in view.cells else None,
            progress=selector.progress,
            offset_deg=selector.offset_deg,
            thresholds=selector.thresholds,
            advice=selector.advice,
            hint=view.hint or self._hint(view.state),
            is_dimmed=view.is_quiet and self._fill_light.has_light_to_spare,
            fill_light=round(self._fill_light.level * 20) / 20,  # in steps, since each change repaints the screen
            turns=self.screen.turns,
        )

    def measure(self, measured: Screen) -> None:
        self._measured = measured
        self.follow_profile()

    def follow_profile(self) -> None:
        if self._viewpoint != self._current_viewpoint():
            self._start_afresh()
        elif self._person.profile.traits != self._stored_traits:
            self._stored_traits = self._person.profile.traits
            self.selector.start_from(self._stored_traits)

    def use(self, method: AccessMethod) -> None:
        if method != self.method:
            self.method, self.offered = method, None
            self.selector.change_method(method)

    def offer(self, cells: Mapping[Zone, Cell], *, takes_any_look: bool, is_spelling: bool) -> None:
        """A new page. With `takes_any_look`, a look at a zone with no cell selects it too."""
        self.offered = cells
        offers_all = takes_any_look and not self.method.scans
        zones = [zone for zone in self.method.zones if zone in cells or offers_all]
        speaking = {zone for zone, cell in cells.items() if cell.does(*SPEAKING) or cell.role in (Role.YES, Role.NO)}
        self.selector.offer(zones, speaking, is_spelling=is_spelling)

    def orient(self, sample: GazeSample, step_s: float, *, may_turn: bool) -> GazeSample:
        """Notes who is there and in what light, and gives the sample in the terms of the board as it is turned."""
        self._fill_light.update(sample, step_s)
        has_turned = may_turn and self._turning.update(self._person.profile.board_turn, sample, step_s)
        if has_turned or sample.person not in (0, self._followed):
            self._followed = sample.person or self._followed
            self._start_afresh()
        self._validity = sample.validity
        if sample.validity is Validity.TRACKED:
            self._unseen_s = 0.0
        elif sample.validity is Validity.NO_PICTURE:
            self._unseen_s = None
        elif self._unseen_s is not None:
            self._unseen_s += step_s
        return self.screen.in_its_terms(sample)

    def update(self, sample: GazeSample, step_s: float) -> Zone | None:
        """The zone that this sample completes a selection of, if any."""
        zone = self.selector.update(sample)
        self.sound_blink(self.selector.blink)
        if self.selector.is_attending:
            self._absent_s = 0.0
        elif sample.validity is not Validity.NO_PICTURE and self._absent_s is not None:
            self._absent_s += step_s
        return self._remembering(zone)

    def press(self) -> Zone | None:
        return self._remembering(self.selector.press())

    def take_back(self) -> None:
        """The last words or letter were not meant."""
        self.selector.take_back()
        self._store_traits()

    def sound_blink(self, blink: Blink | None) -> None:
        if blink in (Blink.WINDOW_OPENED, Blink.WINDOW_CLOSED):
            self._outbox.add(Blinked(self._outbox.time_s, blink))

    def note_awake(self) -> None:
        """After waking, or a touch: someone who uses their hands need not face the camera."""
        self._absent_s = None
        self.selector.lids.forget_nods()

    def _hint(self, state: State) -> str:
        word = translator(self._person.profile.language)
        if state is State.PAUSED:
            return word("Paused. Look here to go on.")
        return word("Look back here first") if state is State.WAITING_FOR_CENTRE and self.selector.needs_centre else ""

    def _remembering(self, zone: Zone | None) -> Zone | None:
        if zone and self.method.looks:
            self._store_traits()
        return zone

    def _store_traits(self) -> None:
        """Only when they have changed enough to matter, since each change is saved."""
        traits = self.selector.traits
        if self._stored_traits is None or traits.differs_from(self._stored_traits):
            self._person.profile, self._stored_traits = self._person.profile.with_traits(traits), traits
            self._outbox.add(ProfileChanged(self._outbox.time_s))

    def _current_viewpoint(self) -> object:
        return self._measured, self._person.profile.marked(Mark.CHANGES_READINGS)

    def _start_afresh(self) -> None:
        """Forgets the centre and the lids."""
        profile = self._person.profile
        self._viewpoint = self._current_viewpoint()
        self.screen = profile.screen(self._measured).turned(self._turning.turns)
        self._stored_traits = profile.traits
        self.selector, self.offered = Selector(self.method, self.screen, profile.calibration, profile.traits), None
