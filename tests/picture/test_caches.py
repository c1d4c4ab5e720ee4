"""What is drawn once is reused."""

from blackjack.picture import furniture


def test_layouts_share_a_badge_unless_it_must_be_squeezed():
    def badge(room):
        return furniture.badge("DEALER BLACKJACK", None, False, room)

    assert badge(340) is badge(680)
    assert badge(160).width == 160 < badge(340).width
