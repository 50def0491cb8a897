# PyInstaller's recipe for Linux, Windows and macOS. build.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from gazeboard.text.languages import LANGUAGES

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "build" / "gazeboard.png")
UNUSED = ["torch", "jax", "jaxlib", "scipy", "gazeboard_training", "tkinter", "onnx", "h5py", "sympy", "matplotlib"]
UNUSED += ["sounddevice", "pytest", "mypy", "hypothesis", "IPython", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtPdf"]
# Natural voices and listening, which bring GPL code.
EXTRAS = ["piper", "piper_tts", "faster_whisper", "av", "ctranslate2", "tokenizers", "huggingface_hub"]

analysis = Analysis(
    [str(ROOT / "app" / "gazeboard" / "__main__.py")],
    pathex=[str(ROOT / folder) for folder in ("app", "models", "assets")],
    datas=[
        *collect_data_files("gazeboard_models"),
        *collect_data_files("gazeboard_assets"),
        *collect_data_files("apprise", include_py_files=True),  # it finds its plugins by listing their folder
        *collect_data_files("chardet"),
        *collect_data_files("font_roboto", includes=[f"files/Roboto-{weight}.ttf" for weight in ("Regular", "Medium", "Bold")]),
        *collect_data_files("mediapipe", includes=["modules/face_detection/*", "modules/face_landmark/*"]),
        *collect_data_files("wordfreq", includes=[f"data/large_{code}.*" for code in LANGUAGES]),
        *collect_data_files("qtawesome"),
        *copy_metadata("wakepy"),
    ],
    hiddenimports=[
        "gazeboard_assets",
        "font_roboto",
        "qtawesome",  # never imported, but its fonts are found through it
        *(module for package in ("apprise", "chardet", "pyttsx3.drivers", "wakepy") for module in collect_submodules(package)),
    ],
    excludes=UNUSED + EXTRAS,
)
modules = PYZ(analysis.pure)


def program(name, **options):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, icon=ICON, **options)


if sys.platform == "win32":
    # The commands print, so they need a console. Starting at login uses the twin, which has none.
    programs = [program("gazeboard", console=True, hide_console="hide-early"), program("gazeboardw", console=False)]
else:
    programs = [program("gazeboard", console=sys.platform != "darwin")]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="gazeboard")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Gazeboard.app",
        icon=ICON,
        bundle_identifier="org.gazeboard",
        version=version("gazeboard"),
        info_plist={
            "NSCameraUsageDescription": "Gazeboard watches your eyes to find the word that you are looking at. "
            "No picture is stored or sent anywhere.",
            "NSMicrophoneUsageDescription": "Gazeboard records only when you press Record to give a word its own sound.",
        },
    )
