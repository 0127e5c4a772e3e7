"""A fight or a short expedition that phones share. Tactics play whoever is absent or slow."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Self, cast

from attrs import evolve

from content.storage.rooms import RoomNotes
from engine import Refusal, Scenario, State, Step
from engine import commands as c
from engine.expedition.machine import house_rules, set_out, shortened
from engine.expedition.run import Run
from engine.game.game import ExpeditionGame
from engine.game.seats import ENEMIES, GM, WATCHER, seat_of
from engine.model.creature import FOES, Creature
from engine.schema.book import Rulebook
from tui.play.hidden_view import HiddenMenus
from tui.play.hot_seat import Highlight, HotSeat
from tui.play.menus import Choice
from tui.play.road_menus import RoadMenus, spelt_out
from tui.play.room.guests import Guest, Hand, printable
from tui.play.room.offer import Offer
from tui.play.room.room import Activity, Room, Seat
from tui.play.seeds import fresh_seed
from tui.play.session import Beat
from tui.text.intent import Intent, intent_of
from tui.text.rows import Line, Tone
from tui.text.words import calling, roster

EXPEDITION = "expedition"
PACE, LAST_CALL, AWAY = 1.4, 20.0, 10.0
"""Seconds: between the tactics' moves, from the first vote to the count, and for one who has gone."""
MAX_PHRASE, LINES_KEPT = 200, 40


class SharedGame(Activity):
    pace = PACE

    def __init__(self, session: HotSeat, source: str) -> None:
        self.session, self.source = session, source
        self.begun = self.paused = False
        self.votes: dict[Guest, int] = {}
        self.on_beat: Callable[[Beat], None] = lambda beat: None
        self._since = self._first_vote = self._last_tap = 0.0
        self._offer: Offer | None = None
        self._intents: dict[str, Intent | None] | None = None
        session.lines = deque(session.lines, LINES_KEPT)

    @classmethod
    def of_scenario(cls, scenario: Scenario, source: str, seed: int | None) -> Self:
        """Tactics never run from the fight on the players' behalf."""
        standing = evolve(scenario, conduct=evolve(scenario.conduct, runs="never"))
        return cls(HotSeat.start(standing, seed), source)

    @classmethod
    def of_expedition(cls, book: Rulebook, seed: int | None) -> Self:
        run = set_out(shortened(house_rules(book)), fresh_seed() if seed is None else seed, "normal")
        scenario = run.state.scenario
        run.state.scenario = evolve(scenario, conduct=evolve(scenario.conduct, runs="never"))
        game = cls(HotSeat(ExpeditionGame(run)), EXPEDITION)
        game.session.lines.append(Line(run.country.text, "hint"))
        return game

    @classmethod
    def resumed(cls, notes: RoomNotes, saved: State | Run) -> Self:
        session = (
            HotSeat(ExpeditionGame(saved))
            if isinstance(saved, Run)
            else HotSeat.taken_over([Step(saved, ())], [])
        )
        session.lines = deque(Line(text, cast(Tone, tone), hidden=hidden) for text, tone, hidden in notes.log)
        session.best = {seat: Highlight(*each) for seat, each in notes.best.items()}
        game = cls(session, notes.source)
        game.begun, session.game.hidden = notes.begun, notes.hidden
        return game

    def saved(self, notes: RoomNotes) -> tuple[RoomNotes, State | Run]:
        log = [(each.text, each.tone, each.hidden) for each in self.session.lines]
        best = {seat: (each.merit, each.line, each.player) for seat, each in self.session.best.items()}
        notes = evolve(notes, source=self.source, begun=self.begun, hidden=self.hidden, log=log, best=best)
        return notes, self.run or self.state

    def enter(self, room: Room) -> None:
        super().enter(room)
        self._since = room.clock()

    # How things stand

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def run(self) -> Run | None:
        game = self.session.game
        return game.run if isinstance(game, ExpeditionGame) else None

    @property
    def hidden(self) -> bool:
        return self.session.game.hidden

    @property
    def ended(self) -> bool:
        if run := self.run:
            return run.ending is not None
        return not self.state.fighting

    @property
    def voting(self) -> bool:
        return self.begun and not self.ended and self.state.phase == "camp"

    @property
    def doer(self) -> Creature:
        return self.state.creatures[self.state.active or self.state.heroes[0].id]

    @property
    def player(self) -> Guest | None:
        """Who holds the turn in a fight. A companion is the tactics'."""
        if not (self.begun and self.state.fighting):
            return None
        return self.room.guests.at(seat_of(self.doer, self.session.game.players))

    def waits_for(self, guest: Guest) -> bool:
        return guest is self.player

    def voters(self) -> list[Guest]:
        """A choice that is one hero's own goes to its player."""
        question = self.run.question if self.run else None
        owner = self.room.guests.at(question.hero or "") if question else None
        return [owner] if owner and owner.phones else self.room.guests.present

    def seen_by(self, guest: Guest) -> State:
        return self.session.game.view(guest.seat or WATCHER).state

    def hides_from(self, guest: Guest) -> bool:
        return self.hidden and guest.seat != ENEMIES

    @property
    def offer(self) -> Offer:
        if self._offer is None:
            menus = RoadMenus(self.run) if self.run else self.session.menus
            self._offer = Offer(
                self.state, self.doer, HiddenMenus(menus) if self.hidden and not self.doer.side else menus
            )
        return self._offer

    @property
    def intents(self) -> dict[str, Intent | None]:
        """A foe that a person plays has none to show."""
        if self._intents is None:
            foes = (
                []
                if self.hidden
                else [each for each in self.state.listed(FOES) if not self.session.plays(each)]
            )
            self._intents = {each.id: intent_of(self.state, each) for each in foes}
        return self._intents

    def ballot(self) -> list[Choice]:
        return [each for each in self.offer.tabs[-1].choices if each.make]

    def seats(self) -> list[Seat]:
        seats = [
            Seat(each.id, each.name, calling(each), each)
            for each in self.state.heroes
            if each.status != "dead"
        ]
        foes = [each for each in self.state.listed(FOES) if each.status != "dead"]
        return seats + ([Seat(ENEMIES, "The foes", roster(foes), foes[0])] if foes and not self.run else [])

    def stamp(self, guest: Guest) -> str:
        return f"{self.session.game.version} {self.begun:d}{self.hidden:d}"

    def seats_changed(self) -> None:
        self.session.game.players = {each.seat: each.name for each in self.room.guests if each.seat}
        self._intents = None
        if not self.begun and all(self.room.guests.at(each.id) for each in self.seats()):
            self.begin()

    def wait_for_return(self) -> None:
        self._since = self.room.clock() + LAST_CALL

    def deadline(self) -> float | None:
        """When the tactics step in, or the votes are counted."""
        patience = self.room.patience
        if self.voting:
            limits = [self._first_vote + LAST_CALL] * bool(self.votes) + [self._since + patience] * bool(
                patience
            )
            return min(limits, default=None)
        if (player := self.player) is None:
            return self._since + self.pace * (1 if self.state.fighting else 3)
        if player.missed_a_turn and not player.phones:
            return self._since + AWAY
        # One who is busy choosing gets as long again at most.
        busy = min(max(0.0, self._last_tap - self._since), patience)
        return self._since + patience + busy if patience else None

    # What moves it on

    def begin(self) -> None:
        self.begun, self._since = True, self.room.clock()
        self.room.changed()

    def again(self) -> None:
        book = self.state.book
        game = self.of_expedition(book, None) if self.run else SharedGame(self.session.again(), self.source)
        game.session.game.hidden = self.hidden
        self.room.play(game)

    def hide(self, hidden: bool) -> None:
        self.session.game.hidden, self._offer, self._intents = hidden, None, None
        self.room.changed()

    def tick(self, now: float) -> None:
        if not self.begun or self.ended or self.paused or not self.room.guests.present:
            self._since = self._first_vote = now
            return
        deadline, all_voted = self.deadline(), self.voting and self.votes.keys() >= {*self.voters()}
        if all_voted or (deadline is not None and now >= deadline):
            self.hurry()

    def hurry(self) -> None:
        """The tactics play this turn, or the votes are counted as they stand."""
        if self.ended or not self.begun:
            return
        if self.voting:
            self._count_the_votes()
        elif not self.state.fighting:
            self._do(c.Camp())
        else:
            if player := self.player:
                player.missed_a_turn = True
                self.session.lines.append(Line(f"The tactics play this turn for {player.name}.", "quiet"))
            self._do(c.Auto())

    def _count_the_votes(self) -> None:
        """A tie goes to the choice that was first voted for."""
        run = self.run
        assert run
        if counted := Counter(
            at for guest, at in self.votes.items() if guest in self.room.guests
        ).most_common(2):
            choice = self.ballot()[counted[0][0]]
            assert choice.make
            if len(counted) > 1:
                how = "A tie, so the first vote wins" if counted[0][1] == counted[1][1] else "The vote"
                self.session.lines.append(Line(f"{how}: {choice.name}.", "hint"))
            command = choice.make(self.offer.target(choice, ""))
        else:
            command = RoadMenus(run).advice(self.state)
        for each in spelt_out(command, lambda: cast(Run, self.run)):
            self._do(each)

    def _do(self, command: c.Command, seat: str = GM) -> None:
        if isinstance(beat := self.session.do(command, seat), Refusal):
            raise beat
        self.session.lines.extend(beat.lines)
        self._offer = self._intents = None
        self.votes, self._since = {}, self.room.clock()
        self.room.changed()
        self.on_beat(beat)

    # The phones' buttons

    def tap(self, guest: Guest, action: str, value: str) -> None:
        if action == "begin" and guest.seat and not self.begun:
            self.begin()
        elif action == "again" and guest.seat and self.ended:
            self.again()
        elif action == "vote" and self.voting and guest in self.voters():
            self._vote(guest, _index(value, len(self.ballot())))
        elif guest is self.player and not self.paused:
            self._last_tap = self.room.clock()
            self._choose(guest, guest.hand, action, value)

    def _vote(self, guest: Guest, at: int) -> None:
        choice = self.ballot()[at]
        if refusal := self.offer.preview(choice, self.offer.target(choice, "")).refusal:
            raise Refusal(refusal)
        self._first_vote = self._first_vote if self.votes else self.room.clock()
        self.votes[guest] = at
        self.room.changed()

    def _choose(self, guest: Guest, hand: Hand, action: str, value: str) -> None:
        offer, asked = self.offer, hand.confirming
        if action == "do":
            if value == hand.key and (choice := offer.choice(hand)) and choice.make:
                self._act(guest, choice, offer.target(choice, hand.target))
            return
        hand.confirming = False
        if action == "tab":
            hand.tab, hand.path, hand.words = _index(value, len(offer.tabs)), (), ""
        elif action == "pick" and not hand.words:
            depth, _, at = value.partition(" ")
            if depth == str(len(hand.path)):
                hand.path += (_index(at, len(offer.listed(hand))),)
        elif action == "aim":
            hand.target = printable(value, MAX_PHRASE)
        elif action == "back" and not asked:
            hand.path, hand.words = () if hand.words else hand.path[:-1], ""
        elif action == "words" and offer.improvises and (words := printable(value, MAX_PHRASE)):
            offer.choice(Hand(words=words))
            hand.path, hand.words = (), words
        elif action == "auto":
            self._do(c.Auto(), guest.seat)

    def _act(self, guest: Guest, choice: Choice, target: str) -> None:
        assert choice.make
        shown = self.offer.preview(choice, target)
        if shown.refusal:
            raise Refusal(shown.refusal)
        if shown.danger and not guest.hand.confirming:
            guest.hand.confirming = True
        else:
            self._do(choice.make(target), guest.seat)


def _index(value: str, count: int) -> int:
    if not (value.isascii() and value.isdecimal() and len(value) < 4 and int(value) < count):
        raise Refusal("That is not one of the choices.")
    return int(value)
