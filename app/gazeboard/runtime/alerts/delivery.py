"""The job of the process that hands alerts to Apprise, which is slow to load and logs the addresses that it tries."""

import json
from enum import StrEnum
from typing import NamedTuple


class Alert(NamedTuple):
    address: str
    title: str = ""
    body: str = ""
    """With none, the address is only checked, and nothing is contacted."""
    is_call: bool = False

    def __repr__(self) -> str:
        return "Alert(…)"  # it holds a secret and a patient's words

    def as_line(self) -> bytes:
        return json.dumps(self).encode()


class Outcome(StrEnum):
    ACCEPTED = "accepted"
    """By the service, which does not show that anyone has read it."""
    FAILED = "failed"
    BAD_ADDRESS = "bad-address"


def answer(line: bytes) -> bytes:
    return _deliver(Alert(*json.loads(line))).encode()


def _deliver(alert: Alert) -> Outcome:
    from apprise import Apprise, AppriseAsset, NotifyFormat, NotifyType

    # A redirect, as from a guest network's sign-in page, would end in a success though nothing had been delivered.
    asset = AppriseAsset(
        app_id="Gazeboard", app_desc="Gazeboard", image_url_mask="", image_url_logo="", http_redirects=False
    )
    service = Apprise.instantiate(alert.address, asset=asset)
    if service is None:
        return Outcome.BAD_ADDRESS
    if not alert.body:
        return Outcome.ACCEPTED
    kind = NotifyType.WARNING if alert.is_call else NotifyType.INFO
    is_sent = Apprise(service, asset=asset).notify(alert.body, alert.title, kind, NotifyFormat.TEXT)
    return Outcome.ACCEPTED if is_sent else Outcome.FAILED
