import pytest
from PySide6.QtWidgets import QMessageBox

from alert_server import SECRET, alert_server
from gazeboard.ui.settings.alerts import AlertsPage
from screens import click, dialog, until


@pytest.fixture
def page(window, qtbot):
    page = AlertsPage(window.session)
    page.news = []
    page.said.connect(page.news.append)
    qtbot.addWidget(page)
    page.show()
    return page


def add(page, name, address):
    page.name.setText(name)
    page.address.setText(address)
    click(page.add)
    until(lambda: not page.news[-1].startswith("Checking"))


def test_a_carer_adds_tests_and_removes_someone_and_never_sees_the_address_again(page):
    with alert_server() as server:
        add(page, "Ana", SECRET)
        assert "not an address" in page.news[-1]
        add(page, " Ana ", f" {server.ntfy} ")
        assert (page.list.item(0).text(), page.address.text(), server.attempts) == ("Ana: calls and messages", "", 0)
        assert page.session.file.load().profile.contacts[0].address.get_secret_value() == server.ntfy
        server.statuses = [403]
        click(page.test)
        until(lambda: page.news[-1].startswith("The test was not sent to Ana."))
        click(page.test)
        until(lambda: page.news[-1].startswith("The test was sent to Ana."))
        assert [alert["title"] for alert in server.received] == ["Test from Bed 4"]
    assert SECRET not in str(page.news)
    click(page.remove)
    click(next(each for each in dialog(QMessageBox).buttons() if each.text() == "Remove"))
    assert (page.session.profile.contacts, page.test.isEnabled()) == ((), False)


def test_each_made_address_is_different_and_is_not_left_on_the_page(page):
    made = set()
    for _ in range(3):
        click(page.make_address)
        made.add(page.address.text())
    page.hide()
    assert (len(made), page.address.text(), page.session.profile.contacts) == (3, "", ())
