"""The ways in which one request can fail."""

import asyncio

from tests.support.standin import Disconnect, Failure

HANG_SECONDS = 300
OUTAGE_SECONDS = 180


async def _lose(world, where):
    raise Disconnect


async def _hang(world, where):
    await asyncio.sleep(HANG_SECONDS)
    raise Disconnect


async def _be_slow(world, where):
    await asyncio.sleep(2.6)  # past the bot's patience with an answer, and within Discord's


async def _delete_the_message(world, where):
    if message := world.discord.target_of(where):
        world.discord.delete(message)


async def _kill(world, where):
    world.kill()
    world.restart_after(5)
    raise Disconnect


async def _go_down(world, where):
    """Answer this request and all others with 503 for minutes, while the gateway stays up."""
    world.api_outage = (world.clock.elapsed, world.clock.elapsed + OUTAGE_SECONDS)
    raise Failure(503, 0)


def _fail(status, code=0):
    async def fail(world, where):
        raise Failure(status, code, retry_after=2)

    return fail


BEFORE, AFTER = "before it is applied", "after it is applied"

FAULTS = {
    "lost request": (BEFORE, _lose),
    "lost reply": (AFTER, _lose),
    "hang": (BEFORE, _hang),
    "hanging reply": (AFTER, _hang),
    "slow": (BEFORE, _be_slow),
    "429": (BEFORE, _fail(429)),
    "5xx": (BEFORE, _fail(502)),
    "5xx, but applied": (AFTER, _fail(500)),
    "outage": (BEFORE, _go_down),
    "refusal": (BEFORE, _fail(403, 50001)),
    "refused file": (BEFORE, _fail(403, 400001)),
    "too many edits": (BEFORE, _fail(429, 30046)),
    "deleted message": (BEFORE, _delete_the_message),
    "kill before": (BEFORE, _kill),
    "kill after": (AFTER, _kill),
}
# After these a game may pause, and wait for a member to ask for it.
REFUSALS = ("refusal", "refused file", "deleted message")
