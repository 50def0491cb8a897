import psutil
import pytest

from alert_server import SECRET, alert_server
from gazeboard.profiles.contacts import Contact
from gazeboard.runtime.alerts import sender
from gazeboard.runtime.alerts.sender import Alerts
from screens import pause, until


@pytest.fixture
def server():
    with alert_server() as server:
        yield server


@pytest.fixture
def alerts(qapp, monkeypatch):
    monkeypatch.setattr(sender, "_RETRY_DELAYS_MS", (50,))
    alerts = Alerts()
    yield alerts
    alerts.close()


def alert_processes():
    return [child for child in psutil.Process().children() if "alert" in child.cmdline()]


def test_with_nobody_to_call_nothing_is_started(alerts, server):
    alerts.send_call([], "Bed 4", "Help")
    alerts.send_call([Contact(name="Ben", address=server.ntfy, gets_calls=False)], "Bed 4", "Help")
    assert (alert_processes(), alerts.news, alerts.problem) == ([], "", "")


def test_a_call_is_retried_until_it_arrives_and_is_called_sent_only_then(alerts, server, capfd):
    server.statuses = [500, 302]  # the second is a guest network's sign-in page
    lines = []
    alerts.changed.connect(lambda: lines.append((alerts.news + alerts.problem, len(server.received))))
    alerts.send_call([Contact(name="Ana {0}", address=server.ntfy)], "Bed 4", "I can't breathe.")
    assert SECRET not in str(until(alert_processes)[0].cmdline())
    until(lambda: alerts.news == "The call was sent to Ana {0}.")
    assert list(dict.fromkeys(line for line, _ in lines)) == [
        "Sending the call to Ana {0}…",
        "The call has not been sent to Ana {0} yet. Trying again.",
        "The call was sent to Ana {0}.",
    ]
    assert all(received for line, received in lines if "was sent" in line)
    [alert] = server.received
    assert (alert["topic"], alert["message"]) == (SECRET, "I can't breathe.")
    assert alert["title"].startswith("Bed 4 called for help at ")
    assert not alert_processes()
    assert SECRET not in str(capfd.readouterr())


def test_an_answered_call_is_not_tried_again(alerts, server):
    server.statuses = [500] * 1000
    alerts.send_call([Contact(name="Ana", address=server.json)], "Bed 4", "Help")
    until(lambda: server.attempts > 1)
    alerts.end_calls()
    until(lambda: alerts.problem == "The call was not sent to Ana.")
    attempts = server.attempts
    pause(0.3)
    assert (server.attempts, alert_processes()) == (attempts, [])


def test_a_message_goes_as_written_to_the_named_person_alone_and_is_given_up_in_the_end(alerts, server, monkeypatch):
    contacts = [Contact(name="Ana", address=server.ntfy), Contact(name="Ben", address=server.json, gets_calls=False)]
    text = "Sats < 90 & <b>José</b> \\n :smile: {x} أحتاج"
    alerts.send_message(contacts, "Bed 4", "Ben", text)
    until(lambda: alerts.news == "The message was sent to Ben.")
    assert [(alert["message"], "topic" in alert) for alert in server.received] == [(text, False)]
    monkeypatch.setattr(sender, "_MESSAGE_ATTEMPTS", 2)
    server.statuses = [500] * 2
    alerts.send_message(contacts, "Bed 4", "Ben", "Come")
    until(lambda: alerts.problem == "The message was not sent to Ben.")
    assert (alerts.news, len(server.received)) == ("", 1)
    alerts.send_message(contacts, "Bed 4", "Cy", "Come")
    assert alerts.problem == "The message was not sent to Ben, Cy."


def test_a_hanging_server_and_a_bad_address_hold_up_nobody_else(alerts, server):
    addresses = {"Ana": f"{server.json}/slow", "Ben": f"nonsense-{SECRET}", "Cy": server.json}
    alerts.send_call([Contact(name=name, address=address) for name, address in addresses.items()], "Bed 4", "Help")
    until(lambda: "The call was sent to Cy." in alerts.news and "The call was not sent to Ben." in alerts.problem)
    assert len(server.received) == 1


def test_a_contact_never_shows_its_address():
    contact = Contact(name="Ana", address=f"json://127.0.0.1/{SECRET}")
    with pytest.raises(ValueError, match="address") as refusal:
        Contact(name="Ana", address=SECRET * 1000)
    assert SECRET not in f"{contact} {contact!r} {contact.model_dump()} {contact.model_dump_json()} {refusal.value}"
