class Refusal(Exception):  # noqa: N818
    """A request that is not allowed. Its text tells the member why, and what to do instead."""
