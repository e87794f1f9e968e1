"""A message in a window of the system's own."""

import ctypes
import subprocess
import sys

TITLE = "vowelscope"
_ERROR_ICON, _IN_FRONT = 0x10, 0x10000
"""Windows' MB_ICONERROR and MB_SETFOREGROUND."""


def show_failure(text: str) -> None:
    """Returns when the window is closed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, _ERROR_ICON | _IN_FRONT)
    elif sys.platform == "darwin":
        script = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv) as critical\nend run"
        subprocess.run(["osascript", "-e", script, TITLE, text], check=False)
    else:
        from tkinter import Tk, messagebox

        Tk().withdraw()
        headline, _, detail = text.partition("\n\n")
        messagebox.showerror(TITLE, headline, detail=detail)
