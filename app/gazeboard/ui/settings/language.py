"""The patient's language and the staff's, and whatever either of them lacks on this computer."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent

from gazeboard.runtime.session import Session
from gazeboard.runtime.speech.checks import voice_problem
from gazeboard.text.languages import CODE_PATTERN, LANGUAGES, pack
from gazeboard.translation import (
    DOMAINS,
    SOURCE_LANGUAGE,
    carers_language,
    catalogue,
    copy_for_correction,
    corrections_folder,
    tr,
)
from gazeboard.ui.widgets.form import Form
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.text import missing_font


class LanguagePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form = form = Form(session)
        form.choice("language", tr("The patient's language"), LANGUAGES)
        form.choice("staff_language", tr("The staff's language"), LANGUAGES)
        form.switch("speak_both", tr("Speak each phrase in both languages"))
        explanation = label(
            tr(
                "When the two differ, the boards' own phrases are shown in both. "
                "What the patient spells, and phrases that you add, are not translated."
            ),
            "quiet",
        )
        self.notice = label()
        self.problems = label(style="warning")
        self.correct = button(tr("Correct the translation…"), partial(self.attempt, self._open_for_correction))
        self._voice_problems: dict[tuple[str, str], str] = {}
        parts = (form, explanation, self.notice, self.problems, row(self.correct, None), None)
        row((column(*parts), 3), None, on=self)
        session.person_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        """The long list and the voices wait until now, so that they never slow the start."""
        self.form.offer("language", languages_with_packs() | _without_packs())
        self.form.offer("staff_language", languages_with_packs())
        self._voice_problems.clear()  # a voice may have been installed since
        self._refresh()

    @property
    def _languages(self) -> list[str]:
        profile = self.session.profile
        return list(dict.fromkeys((profile.language, profile.staff_language)))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        profile = self.session.profile
        self.form.controls["speak_both"].setEnabled(len(self._languages) > 1)
        self.correct.setVisible(corrections_folder() is not None and any(map(_is_translated, self._languages)))
        notices = [notice_about(code) for code in self._languages]
        if profile.staff_language != SOURCE_LANGUAGE and not catalogue(profile.staff_language, "carers").texts:
            notices.append(tr("These settings have no translation into the staff's language, so they stay in English."))
        self.notice.setText("\n\n".join(filter(None, notices)))
        problems = [missing_font(pack(code).name) for code in self._languages]
        problems += [self._voice_problem(code) for code in self._languages[: 2 if profile.speak_both else 1]]
        catalogues = [catalogue(code, domain) for code in self._languages for domain in DOMAINS]
        problems += [str(fault) for each in catalogues for fault in each.faults]
        self.problems.setText("\n\n".join(filter(None, problems)))

    def _voice_problem(self, language: str) -> str:
        """Empty until the voices have answered, which takes a second or two."""
        asked = (language, self.session.profile.voice)

        def take(problem: str) -> None:
            self._voice_problems[asked] = problem
            self._refresh()

        if asked not in self._voice_problems:
            self._voice_problems[asked] = ""
            self.in_background(partial(voice_problem, *asked), take, "")
        return self._voice_problems[asked]

    def _open_for_correction(self) -> None:
        folder = corrections_folder()
        assert isinstance(folder, Path)
        for code in filter(_is_translated, self._languages):
            copy_for_correction(code, folder)
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
        self.said.emit(
            tr("Edit the .po files in {folder} with Poedit or a text editor, then start Gazeboard again.").format(
                folder=folder
            )
        )


def _is_translated(code: str) -> bool:
    return code in LANGUAGES and code != SOURCE_LANGUAGE


def notice_about(code: str) -> str:
    """What a carer should know before relying on this language. It is empty for English."""
    if code not in LANGUAGES:
        return tr(
            "Gazeboard has no boards in {language}. Add your own phrases under Boards, and they will be spoken in "
            "{language}. The menus and the standard phrases stay in English."
        ).format(language=_name(code))
    if code == SOURCE_LANGUAGE:
        return ""
    if checked_by := pack(code).checked_by:
        return tr("{language}: checked by {translator}.").format(language=_name(code), translator=checked_by)
    return tr(
        "{language}: an AI model wrote this translation, and no translator has checked it. "
        "Ask someone who speaks the language to read through the boards."
    ).format(language=_name(code))


def _name(code: str) -> str:
    """In the carer's language, since they may be unable to read the language's own name, or have no font for it."""
    from babel import Locale

    name: str = Locale(carers_language()).languages.get(code, code)
    return name[:1].upper() + name[1:]


def languages_with_packs() -> dict[str, str]:
    names = {code: _name(code) if _name(code) == own else f"{_name(code)} – {own}" for code, own in LANGUAGES.items()}
    return dict(sorted(names.items(), key=lambda item: item[1]))


def _without_packs() -> dict[str, str]:
    """Every language in Unicode's locale data."""
    from babel.localedata import locale_identifiers

    codes = [code for code in locale_identifiers() if re.match(CODE_PATTERN, code) and code not in LANGUAGES]
    named = sorted((_name(code), code) for code in codes if _name(code).lower() != code)
    return {code: tr("{language} (your own phrases only)").format(language=name) for name, code in named}
