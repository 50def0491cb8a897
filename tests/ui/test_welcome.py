from PySide6.QtCore import Qt

from gazeboard.boards.board_set import CareSetting, bedside
from gazeboard.translation import carers_language, tr
from gazeboard.zones import CENTRE
from screens import Sitter, click, type_into, until


def test_the_first_start_asks_who_where_and_in_what_language_then_practises(window, heard_s):
    window.welcome()
    welcome = window.cover
    language = welcome.person.controls["language"]
    language.setCurrentIndex(language.findText("Français", Qt.MatchFlag.MatchContains))
    welcome.setting.setCurrentIndex(1)
    type_into(welcome.name, "Bed 9")
    click(welcome.next)
    click(welcome.listen)
    until(lambda: heard_s() > 0.2)
    click(welcome.next)
    people = window.session.people
    kept = people.file(people.last_used()).load()
    assert (people.names(), kept.profile.language, kept.boards) == (["Bed 9"], "fr", bedside(CareSetting.HOME))
    assert (window.cover, window.session.view.can_be_stopped) == (None, True)


def test_with_nobody_at_the_keyboard_it_moves_on_to_the_practice_and_the_board(window):
    window.welcome()
    window.cover.clock.setInterval(1)
    until(lambda: not window.cover)
    assert "practise" in window.session.view.prompt
    person = Sitter(window).look(CENTRE, 80)
    assert person.ask_for("Yes").spoken == ["Yes."]


def test_a_name_that_is_taken_is_refused_and_nobody_is_replaced(window):
    people = window.session.people
    people.file("Bed 9").save(window.session.person)
    window.welcome()
    type_into(window.cover.name, "bed 9")
    assert (window.cover.steps.currentIndex(), people.names()) == (0, ["Bed 4", "Bed 9"])
    assert "already" in window.cover.news.text()


def test_it_changes_to_the_carers_language_and_keeps_the_name(window):
    window.welcome()
    first = window.cover
    first.name.setText("Bed 9")
    language = first.person.controls["staff_language"]
    language.setCurrentIndex(language.findText("Español", Qt.MatchFlag.MatchContains))
    until(lambda: window.cover is not first)
    assert (window.cover.name.text(), carers_language()) == ("Bed 9", "es")
    assert window.cover.skip.text() == tr("Skip the set-up")
