"""What the menus offer on the road, and what each choice would do."""

from collections.abc import Callable, Iterator

from attrs import evolve, frozen

from engine import Refusal, State, Step
from engine import commands as c
from engine.ai.camping import WELL_ENOUGH, tend
from engine.expedition.answers import terms_of
from engine.expedition.machine import advance
from engine.expedition.run import Answer, Run, Sleep, Travel
from engine.expedition.tactics import RoadTactics
from engine.model.creature import Creature
from engine.rules.camp.rest import refill
from engine.schema.composer import Recipe
from engine.schema.fields import TENTHS
from tui.play.menu_source import MenuSource
from tui.play.menus import Choice, Look, Tab, at_the_fire, simply
from tui.text.road import details, night_rows, option_rows, stop_name, stop_rows
from tui.text.rows import PreviewText, Row
from tui.text.words import anima, percent

WORTH_MEDITATING = 2 * TENTHS


@frozen
class MeditateHero(c.Command):
    """Any caster's meditation, without a change of hero first."""

    hero: str


@frozen
class HealParty(c.Command):
    """All the healing that careful play would do now."""


def spelt_out(command: c.Command, run: Callable[[], Run]) -> Iterator[c.Command]:
    """The engine's commands for one of the menu's. Each is to be carried out before the next is asked for."""
    if isinstance(command, MeditateHero):
        yield from (c.Turn(command.hero), c.Meditate())
    elif isinstance(command, HealParty):
        while not run().ending and (cure := tend(run().state)):
            yield cure
    else:
        yield command


class RoadMenus(MenuSource):
    def __init__(self, run: Run) -> None:
        self.run = run

    def advice(self, state: State) -> c.Command:
        command = RoadTactics()(self.run)
        if state.phase != "camp" or isinstance(command, Travel | Sleep | Answer):
            return command
        doer, turned = state.active or "", self.run
        if isinstance(command, c.Turn) and not isinstance(stride := advance(self.run, command), Refusal):
            doer, turned = command.name, stride.run
        if isinstance(RoadTactics()(turned), c.Meditate):
            return MeditateHero(doer)
        return HealParty() if command == tend(state) else command

    def tabs(self, state: State, doer: Creature, recent: Recipe | None) -> list[Tab]:
        if state.phase != "camp":
            return super().tabs(state, doer, recent)
        if question := self.run.question:
            choices = (simply(each.name, Answer(number)) for number, each in enumerate(question.options))
            return [Tab("Choose", (*choices,))]
        return [*super().tabs(state, doer, recent)[:3], Tab("Road", (*self._road(state, doer),))]

    def _road(self, state: State, doer: Creature) -> Iterator[Choice]:
        run, names = self.run, list[str]()
        for number in run.here.onward:
            rise = run.chart.stops[number].row - run.here.row
            arrow = "↗" if rise < 0 else "↘" if rise > 0 else "→"
            note = "dead zone" if run.chart.site(number).dead else f"ley {run.chart.shares[number]:.0%}"
            names.append(name := f"{arrow} {stop_name(run, number)}")
            yield simply(
                name if (twins := names.count(name)) == 1 else f"{name} {twins}", Travel(number), note
            )
        yield simply("Sleep here", Sleep(), f"ley {state.site.share:.0%}")
        if run.lanterns:
            yield simply("Sleep by a lantern", Sleep(lantern=True), f"{run.lanterns} left")
        if tend(state):
            yield simply("Tend the wounded", HealParty())
        for hero in run.living:
            if (gain := refill(state, hero)) >= WORTH_MEDITATING and not (
                hero.casting_record.meditated or hero.fatigue
            ):
                food = run.book.journey.meditation_rations
                note = f"+{anima(gain)} AP" + f", {food} food" * bool(food)
                if food <= run.rations:
                    yield simply(f"{hero.name} meditates", MeditateHero(hero.id), note)
        for choice in at_the_fire(state, doer):
            yield evolve(choice, note=f"1 of {run.rations} food") if choice.name == "Eat" else choice

    def tag(self, state: State, doer: Creature, choice: Choice) -> tuple[str, Look]:
        command = choice.make(doer.id) if choice.make else None
        if not isinstance(command, Travel | Sleep | Answer | HealParty | MeditateHero):
            return super().tag(state, doer, choice)
        if self._refusal(state, command):
            price = isinstance(command, Answer) and self.run.questions[0].options[command.option].price
            return f"{price} coin" if price else "no", "closed"
        if not isinstance(command, Answer):
            return choice.note, "risky" if isinstance(command, Sleep) and not self.run.nights_left else "fine"
        option = self.run.questions[0].options[command.option]
        terms = terms_of(self.run, option)
        tag = percent(terms.chance) if terms.test else f"{option.price} coin" if option.price else ""
        return tag or (
            f"{terms.price.mp} MP" if terms.price.mp else ""
        ), "risky" if terms.price.hp else "fine"

    def _refusal(self, state: State, command: c.Command) -> str:
        if isinstance(command, MeditateHero):
            result: object = advance(evolve(self.run, state=evolve(state, active=command.hero)), c.Meditate())
        elif isinstance(command, HealParty):
            result = Step(state, ())
        else:
            result = advance(self.run, command)
        return result.reason if isinstance(result, Refusal) else ""

    def preview(self, state: State, doer: Creature, command: c.Command, name: str) -> PreviewText:
        run = self.run
        if isinstance(command, MeditateHero):
            return self.preview(
                evolve(state, active=command.hero), state.creatures[command.hero], c.Meditate(), name
            )
        if not isinstance(command, Travel | Sleep | Answer | HealParty):
            return self._with_stakes(command, super().preview(state, doer, command, name))
        if refusal := self._refusal(state, command):
            rows = [Row("No", refusal, "bad")]
            if isinstance(command, Answer):
                rows += details(run, run.questions[0].options[command.option], doer)
            return PreviewText(name, rows, refusal=refusal)
        if isinstance(command, Travel):
            stop = run.chart.stops[command.stop]
            return PreviewText(
                f"{stop.kind.capitalize()}: {stop_name(run, command.stop)}", stop_rows(run, command.stop)
            )
        if isinstance(command, Sleep):
            rows, danger = night_rows(run, command.lantern)
            return PreviewText(name, rows, danger=danger, deadly=bool(danger))
        if isinstance(command, HealParty):
            about = f"Heals anyone below {WELL_ENOUGH:.0%}, cheapest first, and draws on crystals."
            return PreviewText(name, [Row("Does", about), Row("", "Only the fallen get potions.", "quiet")])
        question = run.questions[0]
        option = question.options[command.option]
        terms = terms_of(run, option)
        danger = (
            f"{terms.doer.name} lacks the points, and pays {terms.price.hp} HP." if terms.price.hp else ""
        )
        marked = (terms.doer.id,) if terms.test or option.magic or option.hero == terms.doer.id else ()
        return PreviewText(name, option_rows(run, question, option, terms), marked, danger=danger)

    def _with_stakes(self, command: c.Command, shown: PreviewText) -> PreviewText:
        if isinstance(command, c.Flee) and not shown.refusal:
            lost = f"{self.run.book.journey.flight_loss:.0%} of the coin and the food"
            shown.rows.insert(1, Row("Drops", lost, "bad"))
            shown.danger += f" The party drops {lost}."
        elif isinstance(command, c.Meditate) and (food := self.run.book.journey.meditation_rations):
            shown.rows.append(Row("Food", f"{food} of {self.run.rations}, for the halt", "bad"))
        elif isinstance(command, c.Retreat) and self.run.book.rules.retreat == "either":
            shown.rows.append(
                Row("", "Here it is free once each hero has run out of either SP or MP.", "quiet")
            )
        return shown
