"""Each benchmark prints its figures beside a baseline from the same run: `make bench`."""
