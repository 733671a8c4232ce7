import gc

import pytest
from hypothesis import HealthCheck, settings

from data.lists import load_lexicon
from tests.loopback.recording import is_recording, record
from tests.shortcuts import never_syncing_sqlite, settling_promptly, translating_commands_once

# By default the garbage collector would walk through every loaded word list again and again.
gc.set_threshold(5000, 10, 100)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests last for the whole run


@pytest.fixture(scope="session", autouse=True)
def shortcuts():
    with never_syncing_sqlite(), settling_promptly(), translating_commands_once():
        yield


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon()


@pytest.fixture(scope="session", autouse=True)
def recorded_simcord_requests():
    """Has SimCord write its requests down too, when the loopback server does."""
    with pytest.MonkeyPatch.context() as patch:
        if is_recording():
            from simcord.http import router

            def record_and_dispatch(backend, method, path, dispatch=router.dispatch, **request):
                record(method, path, request.get("json"))
                return dispatch(backend, method, path, **request)

            patch.setattr(router, "dispatch", record_and_dispatch)
        yield
