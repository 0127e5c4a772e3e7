"""What befalls a creature, and what happens around the deeds: rounds, rests and the road."""

from typing import assert_never

from engine import events as e
from engine.rules.gm import GM_CAUSE
from tui.text.log.teller import Teller, lowered
from tui.text.rows import Tone
from tui.text.words import (
    OUTCOMES,
    amounts,
    anima,
    counted,
    price_tag,
    signed,
    store_change,
)

SIGNS = {
    "glow": "Stones glow beside the vein, and nobody is taken by surprise.",
    "growth": "Fruit ripens overnight beside the vein: whoever had no food gathers a ration.",
    "mutation": "The vein has been at work on the animals here.",
    "quake": "The disrupted flow shakes the land.",
}
STUDIES = {
    "memorised": ("M2", "{who} memorises {name}."),
    "forgot": ("M2", "{who} lets {name} go."),
    "refreshed": ("M3", "{who} refreshes every spell from the book."),
    "attuned": ("A4", "{who} is attuned to {name}: it no longer burns."),
    "second-nature": ("M7", "{name} is now second nature to {who}."),
    "favourite": ("I1", "{who} keeps that working as “{name}”."),
}
HINTS = {
    "strained": "Out of points, {who} pays in blood.",
    "recovered": "{who} recovers.",
    "drained": "{who} is drained.",
    "stored": "Anima moves in {who}'s crystal.",
    "ruled": "GM: something changes about {who}.",
}


class SceneTeller(Teller):
    def tell_fate(self, event: e.Event) -> bool:
        id = getattr(event, "who", "")
        who, ours = self.name(id), self.friendly(id)
        bad: Tone = "bad" if ours else "good"
        side: Tone = "party" if ours else "foe"
        match event:
            case e.Guarded():
                self.start(f"{who} guards.", side, "F4")
            case e.TurnLost(condition=condition):
                self.start(f"{who} is {condition} and loses the turn.", "quiet")
            case e.Foretold(text=text, name=name, target=target):
                self.alone(f"{who} {text} Next turn: {name}, on {self.whom(target, event.area)}.", "grave")
            case e.Triggered(name=name, text=text):
                dead = id in self.state.creatures and self.state.creatures[id].status == "dead"
                self.start(f"{who}: {name}! {text}".strip(), "anima", "D3" if dead else "")
            case e.PhaseBegan(text=text):
                self.alone(text, "grave")
            case e.Fell(cause=cause) | e.Died(cause=cause, death_effect=False) if cause == GM_CAUSE:
                self.aside(f"{who} {'dies' if isinstance(event, e.Died) else 'goes down'}.", bad, "D1")
            case e.Fell(cause=cause):
                self.aside(
                    f"{who} {'collapses from ' + cause if event.by is None else 'goes down'}.", bad, "D1"
                )
            case e.Slipped(hp=int(hp)):
                self.add(f"{who} sinks to {str(hp).replace('-', '−')} HP.", "P2")
            case e.Slipped(failures=failures):
                self.add(
                    f"{who} is dying: {failures} of {self.state.book.rules.dying_failures} failures.", "D1"
                )
            case e.Stabilised():
                self.add(f"{who} is stable.", "D1")
            case e.Rose():
                self.add(f"{who} is up again.", "D1")
            case e.Died(death_effect=True, cause=cause):
                self.aside(f"{who} is killed outright by {cause}: a death effect.", "grave", "D2")
            case e.Died(cause=cause):
                self.aside(f"{who} dies{' of ' + cause if event.by is None else ''}.", bad, "D1")
            case e.Left(how=how):
                self.alone(
                    f"{who} {'flees' if how == 'fled' else 'yields'}.", bad, "V9" if how == "fled" else "F5"
                )
            case e.Asked(caster=caster):
                self.alone(f"{who} may counter {self.name(caster)}'s spell.", "anima", "Y3")
            case e.Countered(caster=caster, price=price):
                paid = f" ({price_tag(price)})" if price.cost else ""
                text = f"{who} counters it{paid}. {self.name(caster)} pays all the same."
                self.start(text, "anima", "Y3")
            case _:
                return False
        return True

    def tell_scene(self, event: e.Event) -> None:
        who = self.name(getattr(event, "who", None))
        match event:
            case e.TurnBegan():
                self.open, self.aimed_at = None, ""
                if self.state.tracked:
                    self.alone(f"{who}'s turn", "hint")
            case e.FightBegan(initiative=rolls, ambush=ambush):
                sums = [
                    f"{self.name(id)}: d20 {face} {signed(bonus)} = {face + bonus}"
                    for id, face, bonus in rolls
                ]
                opening = (
                    f"Ambush! The first round belongs to the {ambush}." if ambush else "The fight begins."
                )
                self.alone(opening, "plain", "F1", *sums)
            case e.RoundBegan(round=round):
                self.alone(f"Round {round}", "quiet")
            case e.FightEnded(outcome=outcome):
                self.alone(OUTCOMES[outcome], "good" if outcome == "victory" else "grave", "F8")
            case e.Stirred(sign=sign):
                self.start(SIGNS[sign], "anima", "L6")
            case e.Camped():
                self.start("The fight is over." if self.state.tracked else "The party makes camp.")
            case e.Travelled(share=share) if self.state.tracked:
                self.alone(f"Where the party now is, a rest refills {share:.0%}.", "quiet", "L2")
            case e.Travelled(x=x, y=y, share=share):
                self.alone(
                    f"The party moves to ({x:g}, {y:g}), where a rest refills {share:.0%}.", "quiet", "L2"
                )
            case e.Rested(share=share):
                doing = f"{who} meditates" if event.who else "The party sleeps"
                self.start(f"{doing} where anima refills {share:.0%}.", "anima", "L3")
            case e.Waited(hours=hours):
                self.add(f"{counted(hours, 'hour')} {'passes' if hours == 1 else 'pass'}.")
            case e.Studied(what=what, name=name):
                rule, text = STUDIES[what]
                self.add(text.format(who=who, name=name), rule)
            case e.Stored(crystal=crystal, ap=ap):
                verb = "leaks" if event.leaked else "takes in" if ap > 0 else "gives up"
                self.add(f"{who}'s {crystal.lower()} {verb} {anima(abs(ap))} AP.", "L5")
            case e.Carried(lantern=lantern, carried=carried):
                self.alone(f"{lantern} is {'taken up' if carried else 'set down'}.", "anima", "L1")
            case e.Hinted(what="ruled"):
                self.start(HINTS["ruled"].format(who=who), "quiet")
            case e.Hinted(what=what):
                self.add(HINTS[what].format(who=who))
            case e.Noted():
                self.noted(event)
            case e.Ruled(what="turn", value=value) if self.state.tracked:
                self.start(f"{who} {'delays' if value == 'delayed' else f'has {value}'}.")
            case e.Ruled(what=what, value=value):
                self.start(f"GM: {who}'s {what} is {value}.", "quiet")

    def noted(self, event: e.Noted) -> None:
        who, name, amount, book = self.name(event.who), event.name, event.amount, self.state.book
        match event.what:
            case "told":
                self.alone(name, "hint")
            case "land":
                self.alone(book.lands[name].text, "hint")
            case "stores":
                self.add(f"{store_change(name, amount)}.")
            case "took":
                self.add(f"{who} takes the {lowered(book.items[name].name)}.")
            case "lost":
                self.add(f"{who} loses {amounts(**{name: amount})}.")
            case "level":
                self.alone(f"The party reaches level {amount}.", "good", "V2")
            case "joined":
                self.alone(f"{who} joins the party.", "good")
            case "hungry":
                self.add(f"{who} had nothing to eat.")
            case "quake":
                strain = (
                    f", and every foe gains {book.journey.strain:.0%} might" if book.journey.strain else ""
                )
                self.add(f"The leyline has moved{strain}.")
            case "learnt":
                self.add(f"{who} gains {name}.")
            case "foiled":
                self.alone(f"{who} is foiled, and loses its blow.", "good")
            case "allowed":
                self.alone(f"{name} The GM allows it.", "hint")
            case "worn-out":
                self.alone(f"{who} has nothing left to fight with.", "good")
            case "covered":
                self.add(f"The ground there is worked: {book.conditions[name].name.lower()}.")
            case "cleared":
                self.add(f"The ground is used up: nobody is {book.conditions[name].name.lower()} now.")
            case "intercepted":
                self.add(f"{who} draws {counted(amount, 'blow')}.")
            case _:
                assert_never(event.what)
