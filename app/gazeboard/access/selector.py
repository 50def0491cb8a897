"""A stream of gaze in, selected zones out. It joins where the person aims, by a look or by scanning, to a trigger."""

from collections import deque
from collections.abc import Collection, Sequence

from gazeboard.access.advice import Advice, Adviser
from gazeboard.access.attention import Attention
from gazeboard.access.calibration import Calibration
from gazeboard.access.dwell import LONGEST_STEP_S, Demand, Dwell
from gazeboard.access.explanations import THRESHOLD_LOG_ODDS, Elsewhere
from gazeboard.access.lids import Blink, Lids
from gazeboard.access.method import AccessMethod
from gazeboard.access.pointer import Pointer, Pointing
from gazeboard.access.reading import LAG_S, Reading, ReadingSmoother
from gazeboard.access.scanning import Scanner
from gazeboard.access.screen import Screen
from gazeboard.access.thresholds import Thresholds
from gazeboard.access.traits import GazeTraits, Look, TraitLearner, usual_traits
from gazeboard.access.triggers import RULES, Moment
from gazeboard.gaze import Angles, GazeSample, Validity
from gazeboard.zones import Zone

# Odds of about five to one. A page that opens by mistake costs a selection, but words cannot be unsaid.
_SPEAKING_LOG_ODDS = 1.6
# How long a look must rest on a tile before a blink or a switch can take it.
_AIMING_S = 0.3
# Of the dwell. A scanning signal has no label to read first.
_SIGNAL_SHARE = 0.5
# A look at another tile, held this long with no rest in the centre, is an attempt to select it.
_ATTEMPT_S = 0.5
# Undo is never more than a few selections away.
_UNDOABLE_LOOKS = 8


class Selector:
    def __init__(
        self, method: AccessMethod, screen: Screen, calibration: Calibration, traits: GazeTraits | None = None
    ) -> None:
        """`traits` are those remembered from an earlier sitting, if any."""
        self._screen, self._calibration = screen, calibration
        self._learner = TraitLearner(traits or usual_traits(calibration), is_remembered=traits is not None)
        self._smoother = ReadingSmoother()
        self._pointer = Pointer(method, screen, self._learner)
        self._undoable: deque[Look] = deque(maxlen=_UNDOABLE_LOOKS)
        self._time_s: float | None = None
        self._last_selected: Zone | None = None
        self.lids = Lids()
        self.offset_deg: Angles | None = None
        """From the centre, in the thresholds' terms."""
        self.is_attending = False
        """The eyes are open, and on or near the board."""
        self.needs_centre = False
        """The person has gone on to another tile without coming back to the centre, so nothing will happen."""
        self.change_method(method)

    def change_method(self, method: AccessMethod) -> None:
        """What is known of the person is kept."""
        self._method = method
        self._pointer.change_method(method)
        self._trigger = RULES[method.trigger]()
        self._scanner = Scanner(method.scan_s, delay_s=LAG_S if method.looks else 0.0)
        self._attention, self._adviser = Attention(), Adviser()
        self._dwell_s = _AIMING_S
        if self._trigger.is_a_look:
            self._dwell_s = method.dwell_s * (_SIGNAL_SHARE if method.scans else 1)
        self._dwell = Dwell()
        self.offer(method.zones)

    def start_from(self, traits: GazeTraits | None) -> None:
        """Replaces what has been learnt of gain and noise. The centre is kept."""
        self._learner.start_from(traits or usual_traits(self._calibration), is_remembered=traits is not None)

    def offer(self, zones: Sequence[Zone], speaking: Collection[Zone] = (), *, is_spelling: bool = False) -> None:
        """A new page, on which the cells in `speaking` say something aloud."""
        self._offered, self._speaking, self._is_spelling = zones, speaking, is_spelling
        self._start_again()

    @property
    def is_ready(self) -> bool:
        return self._dwell.is_armed or not self._method.looks

    @property
    def is_finding_centre(self) -> bool:
        return bool(self._method.looks) and not self._pointer.has_centre

    @property
    def is_paused(self) -> bool:
        """The eyes have been roaming, and have not yet settled on the centre."""
        return self._trigger.is_a_look and self._attention.is_paused

    @property
    def is_choosing(self) -> bool:
        """A selection is under way, so the page must stay as it is."""
        return self._dwell.zone is not None or self._trigger.is_under_way

    @property
    def pointed(self) -> Zone | None:
        if not self._method.scans:
            return self._dwell.zone
        return self._scanner.meant if self.is_choosing else self._scanner.lit

    @property
    def progress(self) -> float:
        return self._dwell.progress

    @property
    def blink(self) -> Blink | None:
        return self._trigger.blink

    @property
    def traits(self) -> GazeTraits:
        return self._learner.traits

    @property
    def thresholds(self) -> Thresholds:
        """Those in force, whether automatic or set by hand."""
        return self._method.thresholds or self._pointer.automatic_thresholds

    @property
    def advice(self) -> Advice | None:
        return self._adviser.advice

    def update(self, gaze: GazeSample) -> Zone | None:
        """Returns the zone that this frame selects."""
        gap_s = 0.0 if self._time_s is None else gaze.time_s - self._time_s
        self._time_s, step_s = gaze.time_s, min(max(gap_s, 0), LONGEST_STEP_S)
        blink = self.lids.update(gaze, gap_s)
        is_tracked = gaze.validity is Validity.TRACKED
        self.offset_deg = None
        pointing = self._point(gaze, step_s) if is_tracked and self._method.looks else None
        is_away = pointing is not None and pointing.region is Elsewhere.AWAY
        self.is_attending = is_tracked and not is_away and not self.lids.are_lowered

        self._dwell.advance(pointing, self._demand(pointing), gap_s)
        if self.is_paused:
            self._dwell.disarm()
        if self._method.scans and self.is_ready and not self.is_choosing:
            self._scanner.advance(step_s)
        self._notice_skipped_centre(pointing)

        is_held = pointing is not None and pointing.is_current and pointing.region == self._dwell.zone
        moment = Moment(step_s, self._aimed, is_held and self.progress >= 1, self.lids.are_closing, blink)
        return self._take(self._trigger.on_frame(moment))

    def press(self) -> Zone | None:
        """The switch."""
        return self._take(self._trigger.on_press(self._aimed))

    def take_back(self) -> None:
        """The last words or letter were not meant, so nothing is learnt from the look that chose them."""
        self._adviser.note_taken_back()
        if self._undoable:
            self._learner.forget_look(self._undoable.pop())

    def begin_at_calibrated_centre(self, resting: GazeSample) -> None:
        """A calibration has just measured the centre, so there is no need to search for it."""
        self._pointer.trust_centre(Reading.of(resting, self._screen, self._calibration))

    def _demand(self, pointing: Pointing | None) -> Demand:
        if not (pointing and self._trigger.is_a_look):
            return Demand(self._dwell_s, THRESHOLD_LOG_ODDS)
        speaks = (self._scanner.meant if self._method.scans else pointing.region) in self._speaking
        is_quick = self._is_spelling and not (speaks or self._method.scans)
        return Demand(
            self._dwell_s,
            _SPEAKING_LOG_ODDS if speaks else THRESHOLD_LOG_ODDS,
            self._attention.roaming if speaks else min(self._attention.roaming, 1.0),
            self._method.spelling_dwell_s if is_quick else None,
        )

    @property
    def _aimed(self) -> Zone | None:
        if self._method.scans:
            return self._scanner.meant
        return self._dwell.zone if self._dwell.is_on_zone and self.progress >= 1 else None

    def _point(self, gaze: GazeSample, step_s: float) -> Pointing | None:
        reading = self._smoother.smooth(Reading.of(gaze, self._screen, self._calibration), step_s)
        pointing = self._pointer.point(reading, step_s)
        if pointing is None:
            self._dwell.disarm()
            self._attention.note_new_centre()
            return None
        self.offset_deg = self._pointer.offset_deg
        self._attention.observe(pointing.region, self._pointer.stay, gaze.head, step_s)
        self._adviser.observe(pointing, gaze.time_s, step_s)
        is_empty = isinstance(pointing.region, Zone) and not self._method.scans and pointing.region not in self._offered
        return Pointing(Elsewhere.BETWEEN) if is_empty else pointing

    def _notice_skipped_centre(self, pointing: Pointing | None) -> None:
        if self.is_ready or self.is_paused or self.is_finding_centre:
            self.needs_centre = False
        elif pointing and isinstance(pointing.region, Zone) and pointing.region != self._last_selected:
            self.needs_centre = self.needs_centre or self._pointer.stay.seconds >= _ATTEMPT_S

    def _take(self, zone: Zone | None) -> Zone | None:
        if zone is None:
            return None
        self._last_selected = self._dwell.zone
        if self._dwell.zone and self._pointer.has_centre:
            look = self._pointer.look_at(self._dwell.zone)
            self._learner.learn_look(look)
            if zone in self._speaking or self._is_spelling:
                self._undoable.append(look)
        self._attention.note_selection()
        self._adviser.note_selection(self._method, self._learner.looks, self._learner.gain)
        self._start_again()
        return zone

    def _start_again(self) -> None:
        """What was begun before must not end now."""
        self._dwell.disarm()
        self._trigger.on_new_page()
        self._scanner.offer(self._offered)
