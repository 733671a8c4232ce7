"""How the bot tries something again: after growing waits, and never sooner than Discord asks."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt, stop_never

from cogs.core.clock import Sleep
from cogs.core.http_errors import REQUEST_ERRORS, retry_after_of, status_of
from db.connection import StorageError

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

GROWING_WAITS = (1, 2, 4, 8, 15, 30)  # seconds
STORAGE_WAITS = (1, 2, 5)


async def retry(
    attempt: Callable[[], Awaitable[Answer]],
    *,
    sleep: Sleep,
    should_retry: Callable[[BaseException], bool],
    on_failure: Callable[[Any, float], object],
    waits: Sequence[float] = GROWING_WAITS,
    max_attempts: int | None = None,
) -> Answer:
    """Call `attempt` until it works, or until `max_attempts` have failed, when its last error is raised.

    The last of the `waits` repeats. `on_failure` is given each error that is retried, and the coming wait.
    """

    def error_in(state: RetryCallState) -> Any:
        return state.outcome and state.outcome.exception()

    def wait(state: RetryCallState) -> float:
        return max(waits[min(state.attempt_number, len(waits)) - 1], retry_after_of(error_in(state)))

    def before_sleep(state: RetryCallState) -> None:
        on_failure(error_in(state), state.upcoming_sleep)

    async def pause(seconds: float) -> None:
        await sleep(seconds)

    async def call() -> Answer:
        return await attempt()

    return await AsyncRetrying(
        sleep=pause,
        wait=wait,
        stop=stop_after_attempt(max_attempts) if max_attempts else stop_never,
        retry=retry_if_exception(should_retry),
        before_sleep=before_sleep,
        reraise=True,
    )(call)


def may_pass(error: BaseException) -> bool:
    """Whether a request's failure may be temporary, as against a refusal or a deleted channel."""
    return isinstance(error, REQUEST_ERRORS) and status_of(error) not in (403, 404)


async def until_database_is_back(attempt: Callable[[], Awaitable[Answer]], sleep: Sleep) -> Answer:
    """Call `attempt` until it raises no `StorageError`. This is for work that nobody would ask for again."""
    return await retry(
        attempt,
        sleep=sleep,
        should_retry=lambda error: isinstance(error, StorageError),
        on_failure=lambda error, _: log.debug("%s", error),
        waits=STORAGE_WAITS,
    )
