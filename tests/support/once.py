"""Slow results that a whole test run shares, across its worker processes."""

import pickle
import shutil

from filelock import FileLock

from blackjack.house.operating.upgrade import upgrade
from blackjack.odds.analysis import analyse
from blackjack.odds.coach import Coach
from blackjack.store.database import Database


class Once:
    def __init__(self, folder):
        self._folder = folder

    def analysis(self, rules):
        file = self._folder / "-".join(map(str, rules.to_json().values())).replace(":", "")
        with FileLock(f"{file}.lock"):
            if not file.exists():
                file.write_bytes(pickle.dumps(analyse(rules)))
        return pickle.loads(file.read_bytes())

    def prepare(self, url):
        """Give an empty SQLite database its tables, by copying a file."""
        if not url.startswith("sqlite"):
            return
        file = self._folder / "new.db"
        with FileLock(f"{file}.making"):
            if not file.exists():
                with Database(f"sqlite:///{file}") as database:
                    upgrade(database)
        shutil.copy(file, url.removeprefix("sqlite:///"))


class CoachThatSharesAnalyses(Coach):
    def __init__(self, once):
        super().__init__()
        self._once = once

    def close(self):
        """Outlive each bot that borrows it."""

    def _exchange(self, request):
        question, subject = request
        return self._once.analysis(subject) if question == "analyse" else super()._exchange(request)
