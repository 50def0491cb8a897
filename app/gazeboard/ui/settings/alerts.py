"""The people beyond the room who get calls and messages. An address is never shown once it has been added."""

import secrets
from collections.abc import Iterable
from functools import partial

from pydantic import SecretStr
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QListWidget

from gazeboard.profiles.contacts import LONGEST_ADDRESS, LONGEST_NAME, MOST_CONTACTS, Contact
from gazeboard.runtime.alerts.checks import check_address, send_test
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page

_TOPIC_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be mistaken for another when typed into a phone
_TOPIC_LENGTH = 16  # 79 bits, which nobody can guess


class AlertsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        about = tr(
            "Calls for help can also go to a phone, and the patient can send a written message to anyone listed here. "
            "Their name and words pass through the service that you choose. With nobody listed, nothing is sent."
        )
        warning = tr("This does not replace a nurse call. It needs the internet, and a phone that is on.")
        self.list = QListWidget()
        self.list.currentRowChanged.connect(self._enable_buttons)
        self.test = button(tr("Test"), self._test)
        self.remove = button(tr("Remove…"), self._ask_to_remove)
        self.name = QLineEdit(placeholderText=tr("As the patient knows them"), maxLength=LONGEST_NAME)
        self.address = QLineEdit(placeholderText=tr("An Apprise address, such as an ntfy topic"))
        self.address.returnPressed.connect(self._add)
        self.make_address = button(tr("Make an ntfy address"), self._make_address)
        self.gets_calls = QCheckBox(tr("Gets calls for help"))
        self.gets_calls.setChecked(True)
        self.add = button(tr("Add"), self._add, "primary")
        fields = QFormLayout(horizontalSpacing=16)
        fields.addRow(tr("Name"), self.name)
        fields.addRow(tr("Address"), row((self.address, 1), self.make_address))
        fields.addRow("", row(self.gets_calls, None, self.add))
        listed = row((self.list, 1), column(self.test, self.remove, None))
        column(label(about), label(warning, "warning"), fields, (listed, 1), on=self)
        self._shown: tuple[Contact, ...] = ()
        session.person_changed.connect(self._refresh)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a secret must not wait here for the next person who opens the settings
            self.address.setText("")

    def _refresh(self) -> None:
        if self._shown != self.session.profile.contacts:
            self._shown = self.session.profile.contacts
            self.list.clear()
            for contact in self._shown:
                line = tr("{name}: calls and messages") if contact.gets_calls else tr("{name}: messages only")
                self.list.addItem(line.format(name=contact.name))
            self.list.setCurrentRow(len(self._shown) - 1)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for each in (self.test, self.remove):
            each.setEnabled(self.list.currentRow() >= 0)

    def _make_address(self) -> None:
        topic = "".join(secrets.choice(_TOPIC_LETTERS) for _ in range(_TOPIC_LENGTH))
        self.address.setText(f"ntfys://ntfy.sh/{topic}")
        advice = tr("In the ntfy app on their phone, subscribe to the topic {topic}. Then press Add, and Test.")
        self.said.emit(advice.format(topic=topic))

    def _add(self) -> None:
        name, address = " ".join(self.name.text().split()), self.address.text().strip()
        if not name or not address:
            self.said.emit(tr("Type a name and an address."))
        elif len(address) > LONGEST_ADDRESS:
            self.said.emit(tr("That is too long for an address."))
        elif len(self._all_but(name)) >= MOST_CONTACTS:
            self.said.emit(tr("No more people can be added. Remove someone first."))
        else:
            contact = Contact(name=name, address=SecretStr(address), gets_calls=self.gets_calls.isChecked())
            keep = partial(self._keep, contact, self.session.file)
            self.in_background(partial(check_address, contact), lambda _: keep(), tr("Checking the address…"))

    def _keep(self, contact: Contact, wanted_for: object) -> None:
        """Someone who is added again keeps their place, since the patient has learnt the way to their tile."""
        if self.session.file is not wanted_for:  # another patient has been opened meanwhile
            return
        contacts = {each.name.casefold(): each for each in (*self.session.profile.contacts, contact)}
        self._store(contacts.values())
        self.list.setCurrentRow(list(contacts).index(contact.name.casefold()))
        self.name.setText("")
        self.address.setText("")  # unlike `clear`, this leaves nothing to undo
        self.said.emit(tr("{name} has been added. Press Test to make sure that it works.").format(name=contact.name))

    def _test(self) -> None:
        contact = self._shown[self.list.currentRow()]
        sent = tr("The test was sent to {name}. Check that it arrived, and made a sound.").format(name=contact.name)
        sender = self.session.file.name if self.session.file else "Gazeboard"
        self.in_background(partial(send_test, contact, sender), lambda _: self.said.emit(sent), tr("Sending a test…"))

    def _ask_to_remove(self) -> None:
        name = self._shown[self.list.currentRow()].name
        question = tr("Stop sending calls and messages to {name}?").format(name=name)
        self.confirm(question, tr("Remove"), lambda: self._store(self._all_but(name)))

    def _all_but(self, name: str) -> list[Contact]:
        return [contact for contact in self.session.profile.contacts if contact.name.casefold() != name.casefold()]

    def _store(self, contacts: Iterable[Contact]) -> None:
        self.session.change(contacts=tuple(contacts))
