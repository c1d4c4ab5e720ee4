"""Weekly series: each opens a tournament a day before its hour, until it is ended."""

from datetime import datetime, timedelta
from typing import NamedTuple

from blackjack.house import admin_log
from blackjack.house.admin_log import AdminAction
from blackjack.house.chips.bank import DAY, HOUR
from blackjack.house.live.message import LiveMessage, new_id
from blackjack.house.live.requests import Command
from blackjack.house.tournaments import refusals, storage
from blackjack.house.tournaments.terms import Terms, check_terms
from blackjack.house.tournaments.tournament import TOURNAMENT, Ending, Tournament
from blackjack.house.transaction import Member, Transaction
from blackjack.store.queries import games, series
from blackjack.values.series import Series
from blackjack.values.shards import Shards

SIGN_UP_SECONDS = DAY
ROOM_SECONDS = 2 * HOUR  # before a night, in which no other tournament may start
MAX_SERIES = 5  # in a server
MAX_UNPLAYED = 3  # in a row


class Begun(NamedTuple):
    series: Series  # as it was set up
    must_wait: bool  # for a tournament that its channel has


def begin(tx: Transaction, command: Command, terms: Terms, is_manager: bool) -> Begun:
    """Start a series. Its first sign-up may open at once."""
    if not is_manager:
        raise refusals.WeeklyNeedsAManager
    opener_id, start = check_terms(tx, command, terms, is_manager)
    if start is None:
        raise refusals.WeeklyNeedsATime
    others = of_server(tx)
    if any(each.channel_id == command.channel_id for each in others):
        raise refusals.ChannelHasASeries
    if len(others) >= MAX_SERIES:
        raise refusals.TooManySeries(MAX_SERIES)
    place = (tx.guild_id, command.channel_id, opener_id, command.public_locale, command.may_attach)
    new = Series(new_id(), *place, terms.rounds, terms.prize, tx.options.timezone, "")
    _plan(tx, new, start)
    _log(tx, new, AdminAction.START_SERIES)
    must_wait = _is_busy(tx, new)
    open_what_is_due(tx)
    return Begun(new, must_wait)


def of_server(tx: Transaction) -> list[Series]:
    return series.of_guild(tx.db, tx.guild_id)


def end(tx: Transaction, admin: Member, series_id: int) -> None:
    """End a series, if it has not ended. A tournament that it has opened goes ahead."""
    if ended := series.get(tx.db, tx.guild_id, series_id):
        series.remove(tx.db, ended.id)
        admin_log.note(tx, admin, AdminAction.END_SERIES, channel=ended.channel_id)


def require_room(tx: Transaction, channel_id: int, starts_at: float) -> None:
    """Refuse a tournament that would keep the channel's series from its next night."""
    for each in of_server(tx):
        if each.channel_id == channel_id and starts_at > each.start.timestamp() - ROOM_SECONDS:
            raise refusals.SeriesComesFirst(each.start.timestamp())


def follow_the_time_zone(tx: Transaction) -> None:
    """Keep each series at its time of day, in the zone that the server has now."""
    for each in of_server(tx):
        each.timezone = tx.options.timezone
        _plan(tx, each, each.start)


def servers_due(tx: Transaction, shards: Shards) -> list[int]:
    return list(series.guilds_with_one_due(tx.db, shards, tx.now))


def open_what_is_due(tx: Transaction) -> None:
    """Open each sign-up whose time has come. One waits while its channel has a tournament."""
    for each in of_server(tx):
        if each.start.timestamp() <= tx.now:
            why = AdminAction.NIGHT_DISPLACED if _is_busy(tx, each) else AdminAction.NIGHT_MISSED
            _log(tx, each, why)
            _plan_next(tx, each)
        if each.opens_at <= tx.now and not _is_busy(tx, each):
            _open(tx, each)
            _plan_next(tx, each)


def note_ending(tx: Transaction, tournament: Tournament) -> None:
    """Stop the tournament's series if nobody plays it, or nobody can see it."""
    its = series.get(tx.db, tx.guild_id, tournament.series_id)
    if its is None or tournament.ending is Ending.CANCELLED:
        return
    if tournament.ending is Ending.MISSED:
        _log(tx, its, AdminAction.NIGHT_MISSED)
    elif tournament.ending is Ending.OUT_OF_REACH:
        _stop(tx, its, AdminAction.SERIES_OUT_OF_REACH)
    else:
        is_unplayed = tournament.ending in (Ending.TOO_FEW, Ending.TOO_FEW_PLAYED)
        its.unplayed = its.unplayed + 1 if is_unplayed else 0
        series.put(tx.db, its)
        if its.unplayed >= MAX_UNPLAYED:
            _stop(tx, its, AdminAction.SERIES_UNPLAYED)


def _is_busy(tx: Transaction, its: Series) -> bool:
    return games.open_in_channel(tx.db, tx.guild_id, its.channel_id, TOURNAMENT) is not None


def _open(tx: Transaction, its: Series) -> None:
    starts_at = its.start.timestamp()
    message = LiveMessage(its.channel_id, TOURNAMENT, locale=its.locale, may_attach=its.may_attach)
    message.move_down()
    terms = (its.opener_id, its.rounds, round(starts_at - tx.now), its.prize)
    night = Tournament(
        message, tx.options, *terms, by_moderator=True, starts_at=starts_at, series_id=its.id
    )
    storage.save(tx, night)


def _plan_next(tx: Transaction, its: Series) -> None:
    start = its.start + timedelta(weeks=1)  # by the zone's clocks, which may change in between
    while start.timestamp() <= tx.now:
        start += timedelta(weeks=1)
    _plan(tx, its, start)


def _plan(tx: Transaction, its: Series, start: datetime) -> None:
    its.local_start = start.replace(tzinfo=None).isoformat(timespec="minutes")
    its.opens_at = start.timestamp() - SIGN_UP_SECONDS
    series.put(tx.db, its)


def _stop(tx: Transaction, its: Series, why: AdminAction) -> None:
    series.remove(tx.db, its.id)
    _log(tx, its, why)


def _log(tx: Transaction, its: Series, action: AdminAction) -> None:
    admin_log.note_for_account(tx, its.opener_id, action, channel=its.channel_id)
