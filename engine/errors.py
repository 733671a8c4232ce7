"""The exceptions whose messages are written for users, and are shown to them as they are."""


class InputError(ValueError):
    """Something a person supplied can't be used. The message names the cause, as plain text."""


class UnusableWordList(InputError):
    """A game can't draw a puzzle from a server's list, though another game may."""
