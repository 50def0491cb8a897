"""What the settings ask about an address. Each blocks while a child process answers it."""

from gazeboard.errors import UserError
from gazeboard.profiles.contacts import Contact
from gazeboard.runtime.alerts.delivery import Alert, Outcome
from gazeboard.runtime.alerts.sender import PATIENCE_MS
from gazeboard.runtime.workers import ask_and_wait
from gazeboard.translation import tr


def check_address(contact: Contact) -> None:
    """Contacts nobody."""
    if _outcome(Alert(contact.address.get_secret_value())) is not Outcome.ACCEPTED:
        raise UserError(
            tr("That is not an address that Apprise knows. An ntfy topic looks like ntfys://ntfy.sh/topic.")
        )


def send_test(contact: Contact, sender: str) -> None:
    title = tr("Test from {sender}").format(sender=sender)
    body = tr("This is a test of Gazeboard's alerts. Nobody needs help.")
    if _outcome(Alert(contact.address.get_secret_value(), title, body)) is not Outcome.ACCEPTED:
        problem = tr("The test was not sent to {name}. Check the address, and that this computer is online.")
        raise UserError(problem.format(name=contact.name))


def _outcome(alert: Alert) -> Outcome:
    answers = ask_and_wait("alert", [alert.as_line()], PATIENCE_MS)
    return Outcome(answers[0].decode()) if answers else Outcome.FAILED
