"""Discord's rate limits, as it reports them."""

import asyncio

# By kind of request: how many, in how many seconds, for each channel or token.
LIMITS = {"edit": (5, 5), "send": (5, 5), "delete": (5, 1), "original": (5, 2), "follow-up": (5, 2)}
GLOBAL_LIMIT = (50, 1)  # for the routes that use the bot's own token


class RateLimits:
    def __init__(self):
        self._windows = {}

    def take(self, kind, where):
        """The response's headers, and the body of a 429 if the request is over a limit."""
        if kind not in LIMITS:
            return {}, None
        if "channel" in where:
            left, seconds = self._count("global", *GLOBAL_LIMIT)
            if left < 0:
                return {"X-RateLimit-Global": "true"}, {"retry_after": seconds, "global": True}
        left, seconds = self._count((kind, where.get("channel") or where["token"]), *LIMITS[kind])
        headers = {
            "X-RateLimit-Bucket": kind,
            "X-RateLimit-Limit": str(LIMITS[kind][0]),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset-After": str(seconds),
        }
        return headers, {"retry_after": seconds, "global": False} if left < 0 else None

    def _count(self, bucket, most, period):
        now = asyncio.get_running_loop().time()
        ends_at, used = self._windows.get(bucket, (0, 0))
        if ends_at <= now:
            ends_at, used = now + period, 0
        self._windows[bucket] = (ends_at, used + 1)
        return most - used - 1, round(ends_at - now + 0.001, 3)
