from screens import open_page, pdf_text, save_as, type_into


def test_the_printed_twin_has_the_words_and_how_they_say_yes(window, tmp_path):
    window.session.change(layout="up-down")
    type_into(open_page(window, "boards").phrase, "<b>Tea</b>")
    text = " ".join(pdf_text(save_as(window, open_page(window, "people").print, tmp_path / "board.pdf")).split())
    for expected in ("Bed 4 looks up, back to the middle, then up", "Suction", "<b>Tea</b>", "nurse call"):
        assert expected in text
