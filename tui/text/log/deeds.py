"""A deed, and what comes of it, in one line."""

from attrs import evolve

from engine import events as e
from engine.model.sheet import Price
from engine.model.state import State
from engine.rules.creatures.checks import MADE
from engine.rules.fight.opportunity import OPPORTUNITY
from engine.rules.gm import GM_CAUSE
from engine.schema import effects as fx
from engine.schema.conditions import FATIGUE
from tui.text.facts import is_a_state
from tui.text.log.teller import Teller, lowered
from tui.text.rows import Line, Tone
from tui.text.words import (
    amounts,
    anima,
    counted,
    ordinal,
    place_words,
    price_tag,
    signed,
    stretch_words,
    test_name,
)

ROLLS: dict[str, tuple[str, str, str]] = {
    "save": ("C1", "{who} saves{against}.", ""),
    "shake": ("C1", "", ""),
    "dying": ("D1", "", ""),
    "reserve": ("A5", "{who} bears the strain on the reserve.", "The reserve takes its toll."),
    "overcast": ("A6", "{who} survives it.", ""),
    "feat": ("V5", "", "The {test} check fails, and the points are spent all the same."),
    "attempt": ("V4", "It succeeds.", "It fails."),
    "parley": ("F5", "", "The words fall flat."),
    "hindered": ("A11", "", "Hindered, {who} fumbles the spell and still pays for it."),
    "identify": ("Y3", "", "{who} cannot make out the spell in time."),
    "resistance": ("F3", "", "The spell breaks on spell resistance."),
    "manoeuvre": ("P7", "", "The {test} fails."),
    "escape": ("P5", "{who} breaks free.", "{who} cannot break free."),
    "concentration": ("P5", "", "{who} loses concentration, and the spell with it."),
    "defensive": ("G4", "", "Casting defensively, {who} loses the spell and still pays for it."),
    "dispel": ("P8", "", "The magic holds."),
    "sanctuary": ("P8", "", "{who} cannot bring itself to attack."),
    "levels": ("P6", "", "A negative level is now permanent."),
}
"""For each purpose: its rule, and what to say on a success and on a failure."""
UNAFFECTED = {
    "immune": "{who} is immune to {cause}.",
    "beyond": "{who} is beyond what {cause} can touch.",
    "full": "{who} can hold no more helpful alterations.",
    "chance": "By chance, {cause} comes to nothing.",
}
AFFLICTED = {
    "caught": "The {name} takes hold of {who}.",
    "worse": "The {name} in {who} grows worse.",
    "cured": "{who} is rid of the {name}.",
    "over": "The {name} in {who} has run its course.",
}
COMPELLED = {
    "babbles": "{who} does nothing.",
    "hurts-itself": "{who}, confused, lashes out blindly.",
    "attacks": "{who} turns on {target}.",
    "is-clear": "{who} thinks clearly for a moment.",
}


MOVING_DEEDS = {
    "Charge": ("charges", "G3"),
    "Pounce": ("pounces on", "G3"),
    "Run": ("runs", "G3"),
    "Flee": ("breaks away", "G10"),
    OPPORTUNITY: ("gets an attack of opportunity on", "G4"),
}


class DeedTeller(Teller):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.deed: e.Acted | None = None
        self.hurt: tuple[Line | None, str] = (None, "")
        """The line in which someone last took damage, and who."""
        self.moved: tuple[Line, e.Walked] | None = None

    def tell_deed(self, event: e.Event) -> bool:
        who = self.name(getattr(event, "who", None))
        match event:
            case e.Acted():
                self.acted(event)
            case e.Attacked():
                self.attacked(event)
            case e.Harmed():
                self.harmed(event)
            case e.Rolled(purpose=purpose, success=success, face=face, bonus=bonus):
                rule, *outcomes = ROLLS[purpose]
                test, against = test_name(event.test), f" against the {event.cause}" if event.cause else ""
                said = outcomes[not success]
                if self.state.tracked and not said:
                    said = (
                        "{who} makes the {test} roll." if success else "{who} fails the {test} roll{against}."
                    )
                sum = f"d20 {face} {signed(bonus)} = {face + bonus}" if abs(face) < MADE else "the GM's word"
                self.add(
                    said.format(who=who, test=test, against=against),
                    rule,
                    f"{who}, {test}: {sum} against DC {event.dc}: "
                    + ("success" if success else "failure")
                    + (f", on a natural {face}" if success != (face + bonus >= event.dc) else ""),
                )
            case e.Understood(reading=reading, left_out=left_out):
                unused = f" Left out: {', '.join(left_out)}." if left_out else ""
                self.alone(f"“{event.words}” is read as: {reading}.{unused}", "anima", "I1")
            case e.Unaffected(why=why):
                self.add(UNAFFECTED[why].format(who=who, cause=self.shrugged_off(event)), "F3")
            case e.Reacted(text=text, condition=id):
                self.add(text, "I1")
                self.lost(who, id, used_up=True)
            case e.Strained(hp=hp):
                self.add(f"Out of points, {who} pays {hp} HP.", "V6")
            case e.Overcast(time=time):
                self.add(f"It is {who}'s {ordinal(time)} overcast.".replace("further", "latest"), "A6")
            case e.Restored(hp=0, sp=0, mp=0, ap=0) if event.cause != "meal" and self.aimed_at != event.who:
                pass
            case e.Restored(cause=cause):
                gain = amounts(event.hp, event.sp, event.mp, event.ap) or "nothing"
                verb = "eats, and regains" if cause == "meal" else "regains"
                self.add(f"{who} {verb} {gain}.", "L2" if cause in ("rest", "meditation") else "V7")
            case e.Drained():
                self.add(f"{who} is drained of {amounts(0, event.sp, event.mp, event.ap)}.")
            case e.Gained(condition=id, rounds=rounds):
                condition = self.state.book.conditions[id]
                lasts = f", for {counted(rounds, 'round')} at most" if rounds else ""
                self.add(
                    f"{who} {'is' if is_a_state(id, self.state.book) else 'gains'} {condition.name.lower()}.",
                    "A10" if id in FATIGUE else "",
                    f"{condition.name}{lasts}: {condition.text}",
                )
            case e.Lost(condition=id):
                self.lost(who, id, used_up=event.used_up)
            case e.Sapped():
                self.sapped(event)
            case e.Afflicted(name=name, stage=stage):
                self.add(AFFLICTED[stage].format(who=who, name=name), "P6")
            case e.Bolstered(temp_hp=temp_hp):
                self.add(f"{who} has {temp_hp} temporary HP.", "P5")
            case e.Divided(hp=hp):
                self.add(f"{who} splits into two of {hp} HP.", "P7")
            case e.Surged(added=added):
                self.add(f"{who} surges for +{added}.", "Y1")
            case e.Compelled(does=does, target=target):
                self.aimed_at = target or ""
                self.start(COMPELLED[does].format(who=who, target=self.name(target)), "grave", "P5")
            case e.Changed(alteration=id, held=held):
                alteration = self.state.book.alterations[id]
                self.add(
                    f"{who} {'is altered' if held else 'loses an alteration'}: {alteration.name.lower()}.",
                    "I3" if held else "I4",
                    f"{alteration.text} {alteration.drawback}".strip(),
                )
            case e.Moved(rank=rank):
                self.add(f"{who} is now in the {rank} rank.", "F2")
            case e.Walked():
                self.walked(event)
            case e.Laid(name=name, start=start, end=end):
                self.add(f"{name}: {stretch_words(start, end)}.", "G9")
            case e.Cleared(name=name):
                self.alone(f"The {lowered(name)} is gone.", "quiet", "G9")
            case e.Arrived(name=name):
                count = dict(self.state.counts).get(event.who) if self.state.tracked else None
                self.add(f"{name} appears{'' if count is None else f', at initiative {count}'}.")
            case e.OmenBroken():
                self.add(f"What {who} was preparing comes to nothing.")
            case _:
                return False
        return True

    def walked(self, event: e.Walked) -> None:
        if (
            self.moved
            and self.moved[0] is self.open is self.lines[-1]
            and self.moved[1].who == event.who
            and event.gait == "move"
        ):
            # Two moves in a row are told as one.
            event, self.open = evolve(event, start=self.moved[1].start), None
            self.lines.pop()
        who, (was, from_height) = self.name(event.who), event.start
        feet = max(abs(event.at - was), abs(event.height - from_height))
        to = place_words(event.at, event.height)
        if event.gait in ("step", "move", "withdraw") and self.aimed_at != event.who:
            flies = event.height or from_height
            verb = {"step": "steps", "move": "flies" if flies else "moves", "withdraw": "withdraws"}[
                event.gait
            ]
            how = f"{verb} {feet} ft" if feet and event.gait != "step" else verb if feet else "sets off"
            tone: Tone = "party" if self.friendly(event.who) else "foe"
            self.moved = self.start(f"{who} {how}, to {to}." if feet else f"{who} {how}.", tone, "G3"), event
        elif event.gait == "fall":
            self.start(f"{who} falls {feet} ft.", "plain", "G6")
        elif event.gait in ("forced", "shift", "teleport", "trample"):
            verb = {"forced": "is forced", "shift": "is now"}.get(event.gait, "ends up")
            self.add(f"{who} {verb} {'to' if event.gait == 'forced' else 'at'} {to}.", "G2")
        elif self.open:
            self.open.text = f"{self.open.text.removesuffix('.')}, {feet} ft."
            self.add("", "G3", f"From {place_words(was, from_height)} to {to}")

    def shrugged_off(self, event: e.Unaffected) -> str:
        """The event names the whole deed, though whoever it has just hurt escaped only a rider."""
        name, (line, hurt) = lowered(event.cause), self.hurt
        if not self.deed or self.deed.name != event.cause or line is not self.open or hurt != event.who:
            return name
        book = self.state.book
        deed = book.spells.get(self.deed.deed) or book.feats.get(self.deed.deed)
        riders = [each for each in (deed.effects if deed else ()) if not isinstance(each, fx.Damage)]
        match riders:
            case [fx.Check(effects=[fx.Inflict(condition=id)])]:
                return f"being {book.conditions[id].name.lower()}"
            case [fx.Move()]:
                return "being moved"
            case [fx.Slay()]:
                return "death effects"
            case _:
                return f"the side effect of {name}"

    def acted(self, event: e.Acted) -> None:
        self.deed = event
        who, rules, price = self.name(event.who), self.state.book.rules, event.price
        alone = event.area == "one"
        on = "" if alone and event.target == event.who else f" on {self.whom(event.target, event.area)}"
        self.aimed_at = event.target if alone else ""
        if event.at is not None:
            on = f" at {place_words(event.at)}"
        elif self.state.ground and not alone:
            on = "" if event.target == event.who else f" at {self.name(event.target)}"
        if self.state.ground and event.name in MOVING_DEEDS:
            text = f"{who} {MOVING_DEEDS[event.name][0]} {self.name(event.target)}".removesuffix(f" {who}")
        elif event.deed in (rules.melee_feat, rules.ranged_feat, rules.single_feat):
            parting = event.name == "Parting attack"
            whom = "" if event.target == event.who else f" {self.name(event.target)}"
            text = f"{who} {'takes a parting blow at' if parting else 'attacks'}{whom}"
        elif event.deed in ("flee", "parley", "attempt", "pay"):
            text = {
                "pay": f"{who} spends points",
                "flee": f"{who} runs for it",
                "parley": f"{who} calls on {self.name(event.target)} to yield",
                "attempt": f"{who} attempts a {event.name}",
            }[event.deed]
        else:
            # A barbarian's rage only shares its id with the spell.
            doer = self.state.creatures.get(event.who)
            own = doer and doer.sheet.abilities.get(event.deed)
            verb = (
                "casts"
                if event.fuel == "ap"
                or (event.deed in self.state.book.spells and not (own and not own.casting))
                else "improvises"
                if "/" in event.deed
                else "uses"
            )
            text = f"{who} {verb} {event.name}{on}"
        tag = price_tag(price)
        rule = {"flee": "F7", "parley": "F5", "mage-strike": "Y2"}.get(
            event.deed, "A3" if price.cost else "V4"
        )
        if self.state.ground and event.name in MOVING_DEEDS:
            rule = MOVING_DEEDS[event.name][1]
        self.start(
            f"{text}{'' if tag == 'free' else f' ({tag})'}.",
            "party" if self.friendly(event.who) else "foe",
            rule,
        )
        for rule, sum in price_sums(price):
            self.add("", rule, sum)

    def attacked(self, event: e.Attacked) -> None:
        face, bonus = event.face, event.bonus
        whom = "" if event.target == self.aimed_at else f" {self.name(event.target)}"
        sums = [
            f"{event.weapon.capitalize()}: d20 {face} {signed(bonus)} = {face + bonus} against AC {event.ac}"
        ]
        if face in (1, 20):
            sums[0] += f"; a natural {face} always {'hits' if face == 20 else 'misses'}"
        if event.confirm is not None:
            sums.append(
                f"To confirm a critical: d20 {event.confirm} {signed(bonus)} = {event.confirm + bonus}"
            )
        text = {
            "miss": f"Misses{whom}.",
            "astray": f"Goes astray{whom and ' of' + whom}.",
            "image": f"Strikes an image{whom and ' of' + whom}.",
            "hit": f"Hits{whom}.",
            "critical": f"A critical hit{whom and ' on' + whom}.",
        }[event.result]
        self.add(text, {"miss": "V5", "critical": "F3"}.get(event.result, "C1"), *sums)

    def lost(self, who: str, id: str, *, used_up: bool) -> None:
        """A boon that only runs out of time goes unsaid, or a round would be little else."""
        condition = self.state.book.conditions[id]
        if not condition.boon:
            self.add(f"{who} is no longer {condition.name.lower()}.")
        elif used_up:
            spent = "{who} is no longer {name}: it" if is_a_state(id, self.state.book) else "{who}'s {name}"
            self.add(spent.format(who=who, name=condition.name.lower()) + " is used up.")
        elif self.state.tracked and is_a_state(id, self.state.book):
            self.add(f"{who} is no longer {condition.name.lower()}.")
        elif self.state.tracked:
            self.add(f"{who}'s {condition.name.lower()} ends.")

    def sapped(self, event: e.Sapped) -> None:
        who, amount = self.name(event.who), abs(event.amount)
        if event.what == "levels":
            text = f"{who} {'gains' if event.amount > 0 else 'sheds'} {counted(amount, 'negative level')}"
        elif event.amount > 0:
            text = f"{who} takes {amount} {event.what.upper()} {'drain' if event.drain else 'damage'}"
        else:
            text = f"{who} recovers {amount} {event.what.upper()}"
        self.add(f"{text}{f' ({event.total} in all)' if event.total > max(0, event.amount) else ''}.", "P6")

    def harmed(self, event: e.Harmed) -> None:
        who, notes = self.name(event.who), "".join(f", {note}" for note in event.notes)
        result = f"{notes} = {event.amount}" if notes or event.amount != event.rolled else ""
        rolled = f"{event.rolled}" if event.cause == GM_CAUSE else f"{event.dice} rolled {event.rolled}"
        sum = f"Damage to {who}: {rolled}{result}; {event.hp} HP left"
        rule = "F3" if event.notes else ""
        if event.type == "weapon" and self.open:
            self.open.text = self.open.text.removesuffix(".")
            self.add(f"for {event.amount}.", rule, sum)
        elif "immune" in event.notes:
            self.add(f"{who} is immune to {event.type}.", rule, sum)
        elif not event.amount:
            kind = "" if event.type in ("physical", "weapon") else f"{event.type} "
            self.add(f"{who} takes no {kind}damage.", rule, sum)
        else:
            kind = {"physical": "damage", "bleed": "from bleeding"}.get(event.type, event.type)
            self.add(f"{who} takes {event.amount} {kind}.", rule, sum)
        if event.amount:
            self.hurt = self.open, event.who


def price_sums(price: Price) -> list[tuple[str, str]]:
    """The arithmetic of a price that is more than its tag, each part with its rule."""
    sums = []
    if price.burn:
        base = anima(price.cost - price.burn)
        sums.append(("A4", f"Price: {base} + {anima(price.burn)} aura burn = {anima(price.cost)} AP"))
    if any(price.pools):
        sums.append(("A8", f"{anima(sum(price.pools))} AP of it from a special pool"))
    if price.reserve:
        sums.append(("A5", f"{anima(price.reserve)} AP of it from the reserve"))
    if price.overcast:
        sums.append(("A6", f"Overcast: the pool held {anima(price.ap)} AP, and is emptied"))
    return sums
