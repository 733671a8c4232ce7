from functools import cache

import pytest

from data.scripts import english


@pytest.fixture(scope="module", autouse=True)
def scowl_is_read_once():
    """Reading Debian's lists is most of a build, and no test changes them."""
    read = english.read_sources
    read_once = cache(read)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            english,
            "read_sources",
            lambda scowl: (read_once if scowl == english.SCOWL_FOLDER else read)(scowl),
        )
        yield
