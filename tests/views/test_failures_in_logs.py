import aiohttp
import yarl

from cogs.dispatch.failures import describe


def test_a_failed_request_is_logged_without_its_tokens():
    url = yarl.URL("http://127.0.0.1/api/webhooks/900/the-presss-secret/messages/@original")
    request = aiohttp.RequestInfo(url, "PATCH", {"Authorization": "Bot the-bots-secret"}, url)
    error = aiohttp.ClientResponseError(request, (), status=400)
    assert repr(error).count("secret") >= 2
    assert "secret" not in describe(error)
    assert "ClientResponseError(400" in describe(error)
