"""One evening, played once for each request in it and each way in which that can fail."""
