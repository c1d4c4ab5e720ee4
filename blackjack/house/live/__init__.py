"""A message that Discord must show, with its clock. Every game has one.

Nothing here knows what kind of game that is. The game says what it waits for, acts when its time
is up, and extends `Snapshot` with what its message shows.
"""
