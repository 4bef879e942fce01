"""Copies text in both ways that there are, and claims no more than is known."""

from textual.app import App


def copy(app: App[None], text: str, what: str, otherwise: str) -> None:
    """`what` starts a sentence. `otherwise` is how else to get the text."""

    def copy_and_tell() -> None:
        if _system_took(text):
            app.notify(f"{what} is on the clipboard.")
        else:
            unsure = f"{what} was offered to the terminal's clipboard, which some terminals ignore."
            app.notify(f"{unsure} If nothing pastes, {otherwise}.", severity="warning", timeout=10, markup=False)

    app.copy_to_clipboard(text)  # The terminal gives no answer, but it is the only way over SSH.
    app.run_worker(copy_and_tell, thread=True, group="clipboard")


def _system_took(text: str) -> bool:
    import pyperclip

    try:
        pyperclip.copy(text)
        # On Linux it runs another program, and does not notice if that fails.
        return pyperclip.paste().splitlines() == text.splitlines()
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return False
