"""What the bot counts about itself."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.interactions = Counter(
            "blackjack_interactions", "Presses and commands.", ["result"], registry=registry
        )
        self.seconds = Histogram(
            "blackjack_interaction_seconds", "From arrival to the last answer.", registry=registry
        )
        self.discord_failures = Counter(
            "blackjack_discord_failures", "Requests to Discord that failed.", registry=registry
        )
        self.refused_pictures = Counter(
            "blackjack_refused_pictures", "Pictures that Discord refused.", registry=registry
        )
        self.queued = Gauge(
            "blackjack_queued", "Work that is waiting.", ["queue"], registry=registry
        )
        self.shards = Gauge("blackjack_shards_connected", "Connected shards.", registry=registry)
