"""Where each zone's tile goes, as fractions of the board."""

from PySide6.QtCore import QRectF

from gazeboard.access.method import AccessMethod
from gazeboard.zones import CENTRE, CENTRE_REACH, ZONE_POINTS, ScreenPoint, Zone

_SIDE_REACH, _END_REACH, _GRID_REACH = (0.103, 0.27), (0.2, 0.09), (0.094, 0.09)
_CORNER_WIDTH = 0.283


def _around(middle: ScreenPoint, reach: ScreenPoint) -> QRectF:
    return QRectF(middle[0] - reach[0], middle[1] - reach[1], 2 * reach[0], 2 * reach[1])


CENTRE_BOX = _around(CENTRE, CENTRE_REACH)


def zone_box(zone: Zone, zones: tuple[Zone, ...]) -> QRectF:
    if not zone.row:
        return _around(ZONE_POINTS[zone], _SIDE_REACH)
    if any("inner" in each for each in zones):
        return _around(ZONE_POINTS[zone], _GRID_REACH)
    box = _around(ZONE_POINTS[zone], _END_REACH)
    if zone.column:
        box = QRectF(0.007 if zone.column < 0 else 0.993 - _CORNER_WIDTH, box.top(), _CORNER_WIDTH, box.height())
    return box


def tile_boxes(method: AccessMethod) -> dict[Zone, QRectF]:
    if not method.scans:
        return {zone: zone_box(zone, method.zones) for zone in method.zones}
    # In scanning order, and across from the signal, so that looking at a choice is never taken for choosing it.
    signal = method.looks[0] if method.looks else Zone.UP
    if signal.row:
        return {
            zone: _around((0.125 + 0.25 * n, 0.5 - 0.32 * signal.row), (0.118, 0.16))
            for n, zone in enumerate(method.zones)
        }
    return {
        zone: _around((0.5 - 0.165 * signal.column, 0.125 + 0.25 * n), (0.16, 0.112))
        for n, zone in enumerate(method.zones)
    }
