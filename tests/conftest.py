import pytest
from hypothesis import HealthCheck, settings

from data.lists import load_lexicon
from tests.loopback.recording import is_recording, record

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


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
