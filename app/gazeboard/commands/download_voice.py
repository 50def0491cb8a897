"""`gazeboard download-voice`."""


def download_voice(name: str) -> None:
    """Fetch a natural voice, such as en_US-ljspeech-medium."""
    from gazeboard.runtime.speech.natural_voices import download

    download(name)
    print("Downloaded. Choose it in the settings.")
