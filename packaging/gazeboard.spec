# PyInstaller's recipe for Linux, Windows and macOS. build.py runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "build" / "gazeboard.png")
# None of these is used, and several are large. Piper is left out because it is GPL.
EXCLUDED = ["torch", "jax", "jaxlib", "scipy", "gazeboard_training", "piper", "tkinter", "onnx", "h5py", "sympy"]
EXCLUDED += ["matplotlib", "sounddevice", "pytest", "mypy", "hypothesis", "IPython", *(f"PySide6.Qt{name}" for name in ("Qml", "Quick", "Pdf"))]

analysis = Analysis(
    [str(ROOT / "app" / "gazeboard" / "__main__.py")],
    pathex=[str(ROOT / folder) for folder in ("app", "models", "assets")],
    datas=[
        *collect_data_files("gazeboard_models"),
        *collect_data_files("gazeboard_assets"),
        *collect_data_files("mediapipe", includes=["modules/face_detection/*", "modules/face_landmark/*"]),
        *collect_data_files("wordfreq", includes=["data/small_en.*", "data/small_es.*"]),
        *collect_data_files("qtawesome"),
        *copy_metadata("wakepy"),
    ],
    hiddenimports=["gazeboard_assets", *collect_submodules("pyttsx3.drivers"), *collect_submodules("wakepy")],
    excludes=EXCLUDED,
)
# The command's output and the speech process need standard streams, so Windows gets a console, which it hides.
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="gazeboard",
    icon=ICON,
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="gazeboard")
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
