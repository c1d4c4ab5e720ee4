"""Every cog of commands."""

from .admin import Admin
from .chips import Chips
from .coach import Coaching
from .fairness import Fairness
from .help import Help
from .learning import Learning
from .mydata import MyData
from .play import Play
from .stats import Stats
from .tournament import Tournaments

COGS = (Play, Help, Chips, Stats, Coaching, Learning, Tournaments, Fairness, Admin, MyData)
