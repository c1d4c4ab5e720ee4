"""The clock's arithmetic, at the edges that whole games do not reach."""

from blackjack.house.live.clock import PAUSE_SECONDS, Allowance, Clock, IfUnseen, Wait

NOW = 1_000
TURN = Allowance(Wait("move"), 60, checks_message=True)


def running(allowance):
    clock = Clock()
    clock.follow(allowance, NOW, 1)
    clock.wake_at, clock.stopped_with = NOW + clock.stopped_with, None  # as a confirmation does
    return clock


def test_only_a_wait_that_asks_for_it_has_its_message_checked():
    assert running(TURN).seconds_to_alarm(NOW) == 55
    assert running(Allowance(Wait("bets"), 60)).seconds_to_alarm(NOW) == 60


def test_the_deadline_shown_holds_still_while_a_confirmation_is_due():
    clock = Clock()
    clock.follow(TURN, NOW, 1)
    assert [clock.deadline_to_show(NOW + late) - NOW for late in (0, 4, 8)] == [60, 60, 68]


def test_a_reminder_belongs_to_its_wait():
    clock = running(TURN)
    clock.follow(TURN, NOW, 2)
    assert not clock.reminded
    clock.reminded = True
    clock.follow(TURN, NOW, 3)
    assert clock.reminded
    clock.follow(Allowance(Wait("move", decision=1), 60), NOW, 4)
    assert not clock.reminded


def test_a_clock_that_is_stopped_at_its_last_second_leaves_time_to_read():
    clock = running(Allowance(Wait("sign-up"), 60, if_unseen=IfUnseen.KEEP_TIME))
    clock.lose_message(NOW + 59, 2)
    assert (clock.seconds_left(NOW + 500), clock.announced) == (10, NOW + 69)
    assert (clock.wake_at, clock.shown_from) == (NOW + 59 + PAUSE_SECONDS, 2)
