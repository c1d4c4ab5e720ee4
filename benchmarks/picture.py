"""The table picture, beside Pillow's own paletted PNG of the same scene."""

from io import BytesIO
from random import Random
from statistics import median

from benchmarks.timing import milliseconds
from blackjack.engine.record import Record
from blackjack.engine.round import Mode
from blackjack.engine.rules import Rules
from blackjack.engine.view import HandView
from blackjack.picture.palette import PALETTE
from blackjack.picture.scene import LabelledHand, Place, Scene
from blackjack.picture.table import compose, render
from cogs.views.language import ENGLISH
from cogs.views.table.picture import labelled

ROUNDS = 150


def in_english(hand: HandView) -> LabelledHand:
    return labelled(hand, ENGLISH)


def scenes(mode: Mode, seats: int) -> list[Scene]:
    """Every state of rounds that are played at random, each round under new names."""
    random, found = Random(1), []
    for number in range(ROUNDS):
        stakes = tuple(
            random.randint(1, 99) * 100 if mode is Mode.CASINO else 0 for _ in range(seats)
        )
        game = Record(mode, random.randbytes(32), stakes, Rules()).deal()
        while True:
            view = game.view()
            places = tuple(
                Place(
                    f"Member {number}-{n}",
                    tuple(map(in_english, seat.hands)),
                    "to play",
                    on_turn=n in view.waiting,
                )
                for n, seat in enumerate(view.seats)
            )
            found.append(
                Scene(
                    "BLACKJACK PAYS 3 TO 2 · INSURANCE PAYS 2 TO 1",
                    places,
                    view.dealer and in_english(view.dealer),
                )
            )
            if not game.waiting:
                break
            game.play(game.waiting[0], random.choice(game.legal_moves(game.waiting[0])))
    return found


def plain_png(scene: Scene) -> bytes:
    image, png = compose(scene).canvas.copy(), BytesIO()
    image.putpalette(PALETTE)
    image.save(png, "PNG")
    return png.getvalue()


def main() -> None:
    for title, mode, seats in (("solo", Mode.SOLO, 1), ("full casino table", Mode.CASINO, 4)):
        shown = scenes(mode, seats)
        (ours, ours_kb), (plain, plain_kb) = (
            (
                median(milliseconds(draw, scene) for scene in shown),
                median(len(draw(scene)) for scene in shown) / 1_000,
            )
            for draw in (render, plain_png)
        )
        print(
            f"{title} ({len(shown)} scenes): {ours:.2f} ms, {ours_kb:.1f} kB; "
            f"Pillow's paletted PNG {plain:.2f} ms, {plain_kb:.1f} kB; "
            f"{plain / ours:.1f}x as fast, {ours_kb / plain_kb:.0%} of the size"
        )


if __name__ == "__main__":
    main()
