"""The keys, as the help page lists them."""

KEYS = [
    ("Enter", "on an empty prompt, the next step: roll what is owed, end the turn"),
    ("7+6, =13", "table dice for the first roll that is owed: its faces, or a total"),
    ("Tab", "complete a word; on an empty prompt, go to the order, then the other panels"),
    ("a letter", "in the order, that verb's form for the combatant picked (below)"),
    ("Enter, z", "in the order, the sheet; fold or unfold mobs"),
    ("Up, Down", "earlier commands"),
    ("Esc", "clear the prompt, or go back to it"),
    ("^Z, ^Y", "undo, redo"),
    ("^O", "the account of the last roll; in the log, Enter opens any other"),
    ("^R", "copy the last round's post for the players"),
    ("^P", "every verb's form, the dice statistics, verify, a backup, themes"),
    ("F1", "this page, or help on the verb being typed"),
    ("F2, F5", "the sheet and its ledger; the roster"),
    ("F3, F4", "past fights and replay; audit and disputes"),
    ("F6, F7, F8", "house rules; the game's tables; odds of what is typed or owed"),
    ("^Q", "quit; everything is already saved"),
]
