"""The error that stops a build of the data."""


class CannotBuild(Exception):
    """The inputs are missing or fall short. The message says what to do."""
