"""A pair of buttons that send the same pages to a printer or to a PDF file."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gazeboard.errors import UserError
from gazeboard.translation import tr
from gazeboard.ui.print.printout import Printout
from gazeboard.ui.widgets.layout import button, label, row
from gazeboard.ui.widgets.page import Page

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

Composer = Callable[[], Printout]


class PrintButtons(QWidget):
    def __init__(self, page: Page, title: str, file_name: str, prepare: Callable[[], Composer]) -> None:
        """`prepare` takes a copy of what is to be printed. What it returns runs in the background."""
        super().__init__()
        self._page, self._title, self._file_name, self._prepare = page, title, file_name, prepare
        self.to_printer = button(tr("Print…"), self._ask_for_printer)
        self.to_file = button(tr("Save as PDF…"), self._ask_for_file)
        row((label(title), 1), self.to_printer, self.to_file, on=self).setContentsMargins(0, 0, 0, 0)

    def _ask_for_file(self) -> None:
        compose = self._prepare()
        self._page.ask_to_save(self._title, self._file_name, "PDF (*.pdf)", lambda _: compose().as_pdf())

    def _ask_for_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # it loads the system's printing library

        compose, printer = self._prepare(), QPrinter(QPrinter.PrinterMode.HighResolution)
        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(lambda is_accepted: self._send(compose, printer) if is_accepted else None)
        dialog.setModal(True)
        dialog.show()  # not exec(), and PySide gives this dialog no plain open()

    def _send(self, compose: Composer, printer: "QPrinter") -> None:
        def send() -> None:
            compose().print_on(printer)
            if printer.printerState() is printer.PrinterState.Error:
                raise UserError(tr("The printer did not take it. Save it as a PDF, and print that."))

        self._page.in_background(send, lambda _: self._page.said.emit(tr("Sent to the printer.")))
