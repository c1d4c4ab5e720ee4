"""Run a script with discord.py pointed at a stand-in: launch.py API_URL GATEWAY_URL SCRIPT."""

import runpy
import sys
from pathlib import Path

import discord
import yarl

if __name__ == "__main__":
    _, api, gateway, *sys.argv = sys.argv
    assert {yarl.URL(api).host, yarl.URL(gateway).host} == {"127.0.0.1"}
    discord.http.Route.BASE = api
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    sys.path[0] = str(Path(sys.argv[0]).parent)
    runpy.run_path(sys.argv[0], run_name="__main__")
