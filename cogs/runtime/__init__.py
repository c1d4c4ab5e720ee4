"""The process around the bot: start-up, logs, health and shutdown."""
