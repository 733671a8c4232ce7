"""Marks what people read, so that it can be translated. A message is a whole sentence or a whole label."""


def translatable(message: str) -> str:
    """Mark a constant for translation. Pass it to `tr` when it is shown."""
    return message


def tr(message: str, /, **values: object) -> str:
    """The message, with its `{placeholders}` filled in."""
    return message.format(**values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """The form of a message that suits a count, which fills `{count}`."""
    return (one if count == 1 else many).format(count=number(count), **values)


def number(value: int) -> str:
    return f"{value:,}"
