"""The refusals of rewards and imports, in words."""

from blackjack.house.admin.imports import refusals as imports
from blackjack.house.chips import refusals as chips
from blackjack.house.refusal import Refusal

from .. import words
from ..language import Language, message

ROLE_PROBLEMS: dict[chips.RoleProblem, str] = {
    "gone": message("That role no longer exists."),
    "everyone": message("Everyone has that role already."),
    "managed": message("That role belongs to a bot or to Discord, so I cannot give it."),
    "powerful": message(
        "That role has moderating permissions, in the server or in a channel. It cannot be sold."
    ),
    "bot lacks permission": message(
        "To give roles, I need Manage Roles. Turn it on for my role in Server Settings > Roles."
    ),
    "above the bot": message(
        "I can give only roles below my own. Drag mine above it in Server Settings > Roles."
    ),
    "admin lacks permission": message("To offer a role, you need the Manage Roles permission."),
    "above the admin": message("You can offer only roles below your own highest role."),
}
_TEXTS: dict[type[Refusal], str] = {
    chips.RoleCannotBeBought: message(
        "That role cannot be bought now, so you keep your chips. Ask an admin to check it."
    ),
    chips.NotOnOffer: message("That role is not on offer, so nothing was changed."),
    chips.TooManyRewards: message("A server can offer {most} roles. Take one off with `price:0`."),
    chips.OfferHasChanged: message("That offer has changed, so you keep your chips. Look again."),
    chips.PurchaseUnderWay: message("You have paid for that role, and did not pay again."),
    chips.HasTheRole: message("You have that role already."),
    imports.FileIsNotText: message(
        "I cannot read that kind of file. Save it as CSV, and try again."
    ),
    imports.FileIsBroken: message("That file is broken at line {line}. Nothing was changed."),
    imports.NoColumnsFound: message(
        "I found no members in that file. It needs one column named `user_id`, and one named "
        "`balance`."
    ),
    imports.SeveralBalanceColumns: message(
        "Several columns could be the balance. Keep one, or put their sum in one named `total`."
    ),
    imports.SeveralServers: message("That file has rows of several servers. Keep only this one's."),
    imports.ImportUnderWay: message("An import is running. Wait until it is done."),
    imports.ImportIsGone: message(
        "That preview is out of date, so nothing was changed. Only the newest works, once, for an "
        "hour."
    ),
}


def refusal_text(refusal: Refusal, language: Language) -> str | None:
    """Word a refusal, or return None if it is on another subject."""
    match refusal:
        case chips.RoleCannotBeOffered():
            return language.say(ROLE_PROBLEMS[refusal.problem])
        case chips.RewardTooDear():
            price, left = (words.chips(each, language) for each in (refusal.price, refusal.balance))
            return language.say("That costs {price}, and you have {left}.", price=price, left=left)
        case imports.FileTooLarge():
            return language.say(
                "A file can have up to {members} rows and {size} MB. Split it into several.",
                members=language.number(refusal.most_members),
                size=refusal.most_megabytes,
            )
    text = _TEXTS.get(type(refusal))
    return text and language.say(text, **vars(refusal))
