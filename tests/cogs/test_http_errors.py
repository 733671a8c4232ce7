import aiohttp

from cogs.core.http_errors import describe


def test_a_network_error_is_logged_without_the_url_that_holds_a_token():
    error = aiohttp.ConnectionTimeoutError("Connection timeout to host http://127.0.0.1/webhooks/1/the-token")
    assert describe(error) == "ConnectionTimeoutError"
