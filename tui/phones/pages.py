"""A guest's page, as named parts of HTML. Only those that have changed are sent again."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine import Refusal
from engine.events import Acted
from engine.expedition.records import record
from engine.game.seats import ENEMIES
from engine.model.creature import FOES, PARTY
from engine.queries.figures import armour_class
from tui.art.scenery import LANDS
from tui.phones.cards import Card, card_of, sprite_for
from tui.play.room.game import SharedGame
from tui.play.room.guests import Guest
from tui.play.room.room import Room
from tui.play.room.table import SharedTable
from tui.text.evening import marks_of
from tui.text.intent import incoming, omen_words
from tui.text.road import question_words
from tui.text.rows import Row
from tui.text.run_recap import gist
from tui.text.sheets import save_words
from tui.text.tracker import price_rows, price_words, question
from tui.text.words import OUTCOMES, counted, standing_of

LINES_SHOWN = 8


class Page(NamedTuple):
    """`seconds` are those left to choose, where there is a limit."""

    parts: dict[str, str]
    stamp: str
    call: str
    urgent: bool
    seconds: int | None = None


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("tui.phones"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["sprite_for"] = sprite_for
    return environment


def document(name: str, **values: Any) -> str:
    return _templates().get_template(f"{name}.html").render(values)


def _part(name: str, *values: Any, **named: Any) -> str:
    macro: Callable[..., str] = getattr(_templates().get_template("parts.html").module, name)
    return str(macro(*values, **named))


class Pages:
    """What all pages have in common is worked out once for each change of the room."""

    def __init__(self, room: Room) -> None:
        self.room, self._version = room, -1
        self._shared: dict[object, Any] = {}

    def _once(self, key: object, make: Callable[[], Any]) -> Any:
        if self._version != self.room.version:
            self._version, self._shared = self.room.version, {}
        if key not in self._shared:
            self._shared[key] = make()
        return self._shared[key]

    def page(self, guest: Guest) -> Page:
        room, hand = self.room, self.room.hand(guest)
        match room.activity:
            case SharedGame() as game:
                page = self._game_page(game, guest)
            case SharedTable() as table:
                page = self._table_page(table, guest)
            case _:
                parts = {
                    "me": "",
                    "field": "",
                    "story": "",
                    "dock": _part("note", "The host is choosing a game."),
                }
                page = Page(parts, "", "Welcome", False)
        parts = page.parts | {"notice": _part("notice", hand.notice), "foot": _part("foot", guest)}
        return page._replace(parts=parts, stamp=hand.stamp)

    def _seats(self) -> list[Any]:
        assert self.room.activity
        return [(seat, self.room.guests.at(seat.id)) for seat in self.room.activity.seats()]

    # A game

    def _game_page(self, game: SharedGame, guest: Guest) -> Page:
        hidden = game.hides_from(guest)
        cards: dict[str, Card] = self._once(("cards", hidden), lambda: self._cards(game, guest))
        own = cards.get(guest.seat) or (cards.get(game.doer.id) if guest is game.player else None)
        call, urgent, dock = self._dock(game, guest, own)
        aimable = self._aimable(game, guest)
        scenery = game.state.scenario.scenery
        lines = [
            (each.hidden if hidden else each.text, each.tone) for each in [*game.session.lines][-LINES_SHOWN:]
        ]
        key = "field", hidden, guest.seat == ENEMIES, aimable
        parts = {
            "me": _part("me", own, scenery if scenery in LANDS else "marches", self._where(game)),
            "field": self._once(key, lambda: self._field(game, cards, guest.seat == ENEMIES, *aimable)),
            "story": self._once(("story", hidden), lambda: _part("story", lines[::-1])),
            "dock": dock,
        }
        deadline = game.deadline() if urgent and not game.paused and game.begun and not game.ended else None
        return Page(
            parts, "", call, urgent, None if deadline is None else max(0, round(deadline - self.room.clock()))
        )

    def _where(self, game: SharedGame) -> str:
        state, run = game.state, game.run
        if run and not state.fighting:
            nights = counted(run.nights_left, "night")
            return f"{run.country.name} · level {run.level} · {run.coin} coin · {run.rations} food · {nights}"
        return f"{state.scenario.name} · round {state.round}" if game.begun else state.scenario.name

    def _cards(self, game: SharedGame, guest: Guest) -> dict[str, Card]:
        state, hidden, cards = game.seen_by(guest), game.hides_from(guest), {}
        for each in state.creatures.values():
            if each.status != "gone" and (state.phase != "camp" or not each.side):
                intent = game.intents.get(each.id) if each.side and game.begun else None
                faces = "" if each.side or not game.begun else incoming(game.intents.values(), each.id)
                cards[each.id] = card_of(state, each, hidden=hidden)._replace(
                    player=game.session.game.player_of(each) or "",
                    intent=f"Means: {intent.sentence}" if intent else faces and f"Faces {faces} damage",
                    deadly=bool(intent and intent.deadly),
                )
        return cards

    def _field(
        self, game: SharedGame, cards: dict[str, Card], foes_seat: bool, aimable: tuple[str, ...], aimed: str
    ) -> str:
        sides = [[each for each in cards.values() if each.foe == bool(side)] for side in (FOES, PARTY)]
        groups = [*zip(("The foes", "The party"), sides, strict=True)]
        return _part("field", groups[::-1] if foes_seat else groups, aimable, aimed, omen_words(game.state))

    def _aimable(self, game: SharedGame, guest: Guest) -> tuple[tuple[str, ...], str]:
        """Those whose cards are buttons, and the one that is chosen."""
        if guest is not game.player or guest.hand.confirming:
            return (), ""
        offer, hand = game.offer, guest.hand
        if (choice := offer.choice(hand)) and choice.make:
            return choice.targets, offer.target(choice, hand.target)
        return tuple(
            each.id for each in game.state.listed(1 - game.doer.side) if each.status == "up"
        ), hand.target

    def _dock(self, game: SharedGame, guest: Guest, own: Card | None) -> tuple[str, bool, str]:
        """The call at the top, whether it asks something of this guest, and the buttons."""
        seats = self._once("seats", self._seats)
        if not game.begun:
            call = "Ready" if guest.seat else "Choose a seat"
            return call, not guest.seat, _part("lobby", seats, guest)
        if game.ended:
            return *self._ending(game), _part("ending", self._last_words(game), bool(guest.seat))
        if game.paused:
            return "Paused", False, _part("note", "The host has paused the game.")
        if game.voting:
            return self._vote(game, guest, seats)
        if guest is game.player:
            return f"Your turn, {game.doer.name}", True, self._turn(game, guest)
        state, player = game.state, game.player
        call = OUTCOMES[state.outcome] if state.outcome else f"{game.doer.name}'s turn"
        coming = [state.creatures[id] for id in state.order[state.place + 1 :] + state.order[: state.place]]
        names = [each.name for each in coming if each.status == "up"] if state.fighting else []
        idle = not guest.seat or (guest.seat != ENEMIES and (own is None or own.status == "dead"))
        last = game.session.lines[-1] if game.session.lines else None
        told = last and (last.hidden if game.hides_from(guest) else last.text)
        return (
            call + (f" ({player.name})" if player else ""),
            False,
            _part("waiting", told, names, seats if idle else []),
        )

    def _ending(self, game: SharedGame) -> tuple[str, bool]:
        if run := game.run:
            return ("The land is yours" if run.ending == "won" else "The expedition is over"), False
        return OUTCOMES[game.state.outcome or "stalemate"].partition(".")[0], False

    def _last_words(self, game: SharedGame) -> list[Row]:
        run = game.run
        story = (
            [Row("", run.book.journey.victory if run.ending == "won" else gist(record(run)))] if run else []
        )
        return story + game.session.moments()

    def _turn(self, game: SharedGame, guest: Guest) -> str:
        offer, hand = game.offer, guest.hand
        choice = offer.choice(hand)
        if choice is None or choice.make is None:
            tab = offer.tab(hand)
            box = offer.improvises and tab.name == "Improvise" and choice is None
            return _part("menu", offer.tabs, tab, choice, offer.lines(hand), len(hand.path), box)
        target = offer.target(choice, hand.target)
        shown = offer.preview(choice, target)
        if hand.confirming:
            return _part("confirm", shown.title, shown.danger, hand.key)
        aims = offer.aims(choice)
        return _part(
            "deed", shown, choice.about if hand.words else "", aims if aims[1:] else [], target, hand.key
        )

    def _vote(self, game: SharedGame, guest: Guest, seats: list[Any]) -> tuple[str, bool, str]:
        run, offer, voters = game.run, game.offer, game.voters()
        assert run

        def ballot() -> list[Any]:
            return [
                (
                    each.name,
                    offer.tag(each),
                    offer.preview(each, offer.target(each, "")),
                    [one.name for one, at in game.votes.items() if at == number],
                )
                for number, each in enumerate(game.ballot())
            ]

        title, text = question_words(run, run.question) if run.question else ("Which way?", "")
        may = guest in voters
        call = (
            f"{voters[0].name} is choosing"
            if not may and voters
            else "Your choice"
            if len(voters) == 1
            else "Vote"
        )
        free = [] if guest.seat else seats
        dock = _part("vote", title, text, self._once("ballot", ballot), game.votes.get(guest), may, free)
        return call, may and guest not in game.votes, dock

    # A real table

    def _table_page(self, table: SharedTable, guest: Guest) -> Page:
        state, hero = table.seen, table.hero_of(guest)
        doer = state.creatures.get(state.active or "") if state.fighting else None
        order = [state.creatures[id] for id in state.order] if state.fighting else state.heroes
        rows = [
            (
                each,
                each is doer,
                standing_of(each) if each.status != "up" else "delaying" * (each.id in state.delaying),
            )
            for each in order
            if each.status != "gone"
        ]
        where = f"Round {state.round}" if state.fighting else f"Day {state.day}"
        card = hero and card_of(state, hero)._replace(marks=", ".join(marks_of(hero)))
        figures = ""
        if hero:
            figures = " · ".join([f"AC {armour_class(state, hero)}", *save_words(hero)])
        parts = {
            "me": _part("me", card, "marches", f"{where} · {figures}" if figures else where),
            "field": _part("order", rows, state.fighting),
            "story": "",
            "dock": self._sheet(table, guest) if hero else _part("seats", self._seats(), guest),
        }
        mine = doer is not None and doer is hero
        call = (
            f"Your turn, {doer.name}" if doer and mine else f"{doer.name}'s turn" if doer else "The GM's turn"
        )
        return Page(parts, "", call if state.fighting else "Between fights", mine)

    def _sheet(self, table: SharedTable, guest: Guest) -> str:
        state, hero, hand = table.seen, table.hero_of(guest), guest.hand
        assert hero
        deeds = table.deeds(hero)
        if not hand.path or hand.path[0] >= len(deeds):
            return _part("sheet", [(each, price_words(state, hero, each)) for each in deeds])
        ability = deeds[hand.path[0]]
        try:
            proposal = table.proposal(hero, hand)
        except Refusal as refusal:
            return _part("cast", ability, [Row("", refusal.reason, "bad")], "")
        if hand.confirming and proposal.due:
            return _part("roll", question(proposal.after, proposal.due))
        price = next(each.price for each in proposal.events if isinstance(each, Acted))
        return _part(
            "cast",
            ability,
            price_rows(hero, price) or [Row("", price_words(state, hero, ability) or "Free.")],
            hand.key,
        )
