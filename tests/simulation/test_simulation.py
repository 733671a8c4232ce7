import pytest

from tests.simulation.machine.requests import BotRequests
from tests.simulation.run import run_seed

TIME_LIMIT = 60


@pytest.mark.parametrize("seed", [3, 16])
def test_a_seed_breaks_no_rule(seed):
    report = run_seed(seed, TIME_LIMIT)
    assert not report.complaints, "\n".join(report.story[-60:])


def test_words_lost_in_a_restart_are_noticed_and_the_failure_replays(monkeypatch):
    request = BotRequests.request

    async def with_no_history(self, route, **options):
        answer = await request(self, route, **options)
        return [] if (route.method, route.path) == ("GET", "/channels/{channel_id}/messages") else answer

    monkeypatch.setattr(BotRequests, "request", with_no_history)
    reports = (run_seed(seed, TIME_LIMIT) for seed in range(1, 20))
    failed = next(report for report in reports if "final_boards_match_the_tally" in dict(report.complaints))
    replay = run_seed(failed.seed, TIME_LIMIT)
    assert (replay.story, replay.fingerprint) == (failed.story, failed.fingerprint)
