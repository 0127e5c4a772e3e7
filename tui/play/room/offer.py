"""What one turn offers a phone: the keyboard's menus, with a price and the odds on every line."""

from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from attrs import evolve

from engine import Refusal, State
from engine import commands as c
from engine.model.creature import Creature
from engine.queries.quoting import refusal_of
from engine.rules.magic.phrase import read_phrase
from engine.rules.movement.allowance import has_standard, reach_by
from engine.schema.fields import STEP
from engine.sheets.composing import compose
from tui.play.line_menus import point_in, point_target
from tui.play.menu_source import MenuSource
from tui.play.menus import Choice, Look, Tab, deed_choice, first_target, rest_of_the_turn
from tui.play.room.guests import Hand
from tui.text.rows import PreviewText, Row
from tui.text.words import place_words


class MenuLine(NamedTuple):
    name: str
    tag: str
    look: Look
    odds: str


class Aim(NamedTuple):
    id: str
    name: str
    odds: str


def gist(shown: PreviewText) -> str:
    """One line of a preview: its odds, or why not, or what it does."""
    odds = [row for row in shown.rows if row.secret and row.tone in ("good", "bad") and row.label != "Beware"]
    if odds and odds[0].label not in ("Odds", "Now"):
        return f"{odds[0].label}: {odds[0].text}"
    rows = odds or [row for row in shown.rows if row.label != "Price"]
    return shown.refusal or (rows[0].text if rows else "")


class Offer:
    def __init__(self, state: State, doer: Creature, menus: MenuSource) -> None:
        self.state, self.doer, self._menus = state, doer, menus
        if state.ground and state.phase == "turn" and not has_standard(doer):
            tabs = [Tab("The rest of the turn", rest_of_the_turn(state, doer).within)]
        else:
            tabs = menus.tabs(state, doer, None)
        self.improvises = doer.sheet.improvises and any(each.name == "Improvise" for each in tabs)
        usable = [
            evolve(tab, choices=tuple(each for each in tab.choices if each.make or each.within))
            for tab in tabs
        ]
        self.tabs = [
            each for each in usable if each.choices or (each.name == "Improvise" and self.improvises)
        ]
        self.preview, self._line = cache(self._preview), cache(self._menu_line)
        self._phrase = cache(self._read)

    def tab(self, hand: Hand) -> Tab:
        return self.tabs[hand.tab if hand.tab < len(self.tabs) else 0]

    def choice(self, hand: Hand) -> Choice | None:
        """What the hand has picked, which may be a list of further choices. Raises `Refusal` for a phrase."""
        if hand.words:
            return self._phrase(hand.words)
        choices, found = self.tab(hand).choices, None
        for at in hand.path:
            found, choices = choices[at], choices[at].within
        return found

    def listed(self, hand: Hand) -> tuple[Choice, ...]:
        choice = self.choice(hand)
        return choice.within if choice else self.tab(hand).choices

    def _read(self, words: str) -> Choice:
        reading = read_phrase(self.state.book, words)
        ability = compose(self.state.book, self.doer, reading.recipe)
        choice = deed_choice(self.state, self.doer, ability.name, ability, partial(c.Compose, reading.recipe))
        left_out = f" Left out: {', '.join(reading.left_out)}." if reading.left_out else ""
        return evolve(choice, about=f"“{words}” is read as {ability.name.lower()}.{left_out}")

    def lines(self, hand: Hand) -> list[MenuLine]:
        return [self._line(each, hand.target) for each in self.listed(hand)]

    def tag(self, choice: Choice) -> tuple[str, Look]:
        return self._menus.tag(self.state, self.doer, choice)

    def _menu_line(self, choice: Choice, wanted: str) -> MenuLine:
        tag, look = self.tag(choice)
        if choice.make is None or choice.points == "only":
            return MenuLine(choice.name, tag, look, "" if choice.name == "Move" else choice.about)
        target = self.target(choice, wanted)
        whom = self.state.creatures.get(target)
        shown = self.preview(choice, target)
        named = whom and whom is not self.doer and len(shown.marked) == 1 and not shown.refusal
        return MenuLine(
            choice.name, tag, look, f"{whom.name}: {gist(shown)}" if whom and named else gist(shown)
        )

    def targets(self, choice: Choice) -> list[str]:
        if choice.points != "only":
            return [*choice.targets]
        assert choice.make
        doer, far = self.doer, reach_by(self.doer, choice.make(self.doer.id))
        steps = sorted(
            {feet * way for feet in (STEP, far // 2 // STEP * STEP, far) for way in (1, -1) if feet},
            reverse=True,
        )
        points = [point_target(doer.at + feet, doer.height) for feet in steps]
        return [each for each in points if not refusal_of(self.state, choice.make(each))] or points[:1]

    def target(self, choice: Choice, wanted: str) -> str:
        """The one that is wanted, if it is among the choice's."""
        if wanted in (targets := self.targets(choice)):
            return wanted
        return (
            targets[0]
            if choice.points == "only" and targets
            else first_target(self.state, self.doer, choice, None)
        )

    def aims(self, choice: Choice) -> list[Aim]:
        found = []
        for id in self.targets(choice):
            point = point_in(id)
            feet = point[0] - self.doer.at if point else 0
            way = f"{abs(feet)} ft {'on' if (feet > 0) != bool(self.doer.side) else 'back'}"
            name = f"{way}, to {place_words(*point)}" if point else self.state.creatures[id].name
            shown = self.preview(choice, id)
            own = [row.text for row in shown.rows if row.secret and row.label == name]
            found.append(Aim(id, name, own[0] if own else gist(shown)))
        return found

    def _preview(self, choice: Choice, target: str) -> PreviewText:
        assert choice.make
        with suppress(Refusal):
            return self._menus.preview(self.state, self.doer, choice.make(target), choice.name)
        return PreviewText(choice.name, [Row("No", "That cannot be done now.", "bad")], refusal="Not now.")
