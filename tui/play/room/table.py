"""The players' view of a real table. Each can cast from their own sheet, and nothing more."""

from engine import Refusal, State
from engine import commands as c
from engine.game.proposals import Proposal, propose
from engine.game.views import players_state
from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.rules.costs.price import quote
from tui.play.room.guests import Guest, Hand
from tui.play.room.room import Activity, Room, Seat
from tui.play.tracker import Tracker
from tui.text.words import calling


class SharedTable(Activity):
    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self._seen: tuple[State, State] | None = None

    def enter(self, room: Room) -> None:
        super().enter(room)
        self.tracker.watchers.append(room.changed)
        self.tracker.watched_by_players = True

    def leave(self) -> None:
        self.tracker.watchers.remove(self.room.changed)

    @property
    def keeps_seats(self) -> bool:
        return True

    @property
    def seen(self) -> State:
        state = self.tracker.state
        if self._seen is None or self._seen[0] is not state:
            self._seen = state, players_state(state)
        return self._seen[1]

    def seats(self) -> list[Seat]:
        return [Seat(each.id, each.name, calling(each), each) for each in self.seen.heroes]

    def hero_of(self, guest: Guest) -> Creature | None:
        return self.seen.creatures.get(guest.seat)

    def stamp(self, guest: Guest) -> str:
        """The GM's entries for others leave a half-made choice as it is."""
        hero = self.hero_of(guest)
        own = hero and (
            hero.ap,
            hero.pools,
            hero.sp,
            hero.mp,
            hero.used,
            hero.status,
            hero.fatigue,
            hero.casting_record,
        )
        return f"{hash(repr(own)):x}"

    def deeds(self, hero: Creature) -> list[Ability]:
        """Its spells, and whatever else has a price or a count."""
        priced = [
            each
            for each in hero.sheet.abilities.values()
            if each.casting or each.cost or each.deed.uses or each.stock
        ]
        return sorted(priced, key=lambda each: (each.fuel != "ap", each.casting.level if each.casting else 0))

    def proposal(self, hero: Creature, hand: Hand) -> Proposal:
        """Paying for the deed in hand. Raises `Refusal`: only the GM may overrule the rules."""
        ability = self.deeds(hero)[hand.path[0]]
        if not hero.able:
            raise Refusal(f"{hero.name} cannot act.")
        quote(self.tracker.state, self.tracker.state.creatures[hero.id], ability)
        return propose(self.tracker.state, [c.Act(hero.id, ability.id)], hand.faces)

    def tap(self, guest: Guest, action: str, value: str) -> None:
        hand, hero = guest.hand, self.hero_of(guest)
        if hero is None:
            return
        if action == "back":
            guest.hand = Hand(hand.stamp)
        elif action == "pick":
            ids = [each.id for each in self.deeds(hero)]
            guest.hand = Hand(hand.stamp, path=(ids.index(value),) if value in ids else ())
        elif hand.path and action == "do" and value == hand.key:
            hand.confirming = True
            self._go_on(hand, self.proposal(hero, hand))
        elif hand.path and hand.confirming and action == "total":
            self._answer(hand, self.proposal(hero, hand), value.strip())

    def _answer(self, hand: Hand, proposal: Proposal, total: str) -> None:
        if proposal.due is None:
            return
        if not total:
            self._go_on(hand, proposal.rolled(self.tracker.salt))
        elif total.isascii() and total.removeprefix("-").isdecimal() and len(total) < 4:
            self._go_on(hand, proposal.answered(proposal.due.face_for(int(total))))
        else:
            raise Refusal("Type the total as a number.")

    def _go_on(self, hand: Hand, proposal: Proposal) -> None:
        hand.faces = proposal.faces
        if proposal.due is None:
            hand.path, hand.faces, hand.confirming = (), (), False
            self.tracker.commit(proposal)
