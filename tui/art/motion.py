"""What moves on the stage during one beat."""

from attrs import define, field

from engine import events as e
from engine.rules.fight.opportunity import OPPORTUNITY
from tui.art.palette import DIM, GOLD, GREEN, RED, ROSE, SKY, VIOLET, WHITE
from tui.play.session import Beat
from tui.text.words import anima

HINTS = {"strained": "strains", "recovered": "recovers", "drained": "drained"}
IMPACT = 0.35
"""How far through a beat the die lands and the blow falls."""


def face_at(face: int, time: float) -> int:
    """The die tumbles until it lands on its face."""
    return face if time >= IMPACT else (face * 7 + int(time * 40) * 13) % 20 + 1


@define
class Motion:
    beat: Beat
    actor: str | None = None
    bolt: tuple[str, str] | None = None
    """The target of something that flies, and its colour."""
    die: tuple[int, str, bool] | None = None
    """Face, caption, and whether it succeeded."""
    flashes: dict[str, str] = field(factory=dict)
    calls: dict[str, list[tuple[str, str]]] = field(factory=dict)
    """What floats up from each creature, with its colour."""

    @property
    def seconds(self) -> float:
        grave = any(line.tone == "grave" for line in self.beat.lines)
        return (1.15 if self.die or self.calls else 0.6) + 0.6 * grave


def motion_of(beat: Beat) -> Motion:
    motion = Motion(beat)

    def call(who: str, text: str, colour: str, flash: str | None = None) -> None:
        motion.calls.setdefault(who, []).append((text, colour))
        if flash:
            motion.flashes[who] = flash

    for event in beat.events:
        match event:
            case e.Acted(who=who, target=target, fuel=fuel) if motion.actor is None:
                motion.actor = who
                if (
                    target != who
                    and event.name not in ("Charge", "Pounce", OPPORTUNITY)
                    and (fuel in ("mp", "ap") or event.deed == beat.after.book.rules.ranged_feat)
                ):
                    motion.bolt = target, {"mp": GREEN, "ap": SKY}.get(fuel, GOLD)
            case e.Attacked(result=result):
                landed = result in ("hit", "critical")
                motion.die = motion.die or (event.face, f"{event.face + event.bonus} v {event.ac}", landed)
                if result != "hit":
                    call(event.target, "CRITICAL" if landed else "miss", GOLD if landed else DIM)
            case e.Rolled(purpose=purpose, success=success):
                if motion.die is None or purpose == "overcast":
                    motion.die = event.face, f"{event.face + event.bonus} v {event.dc}", success
                if not success and purpose in ("feat", "hindered", "parley", "defensive"):
                    call(event.who, "fails", DIM)
            case e.Harmed(amount=amount):
                call(event.who, f"−{amount}", RED if amount else DIM, WHITE if amount else None)
            case e.Hinted(what=what) if what in HINTS:
                call(event.who, HINTS[what], DIM)
            case e.Strained(hp=hp):
                call(event.who, f"pays {hp} HP", RED, RED)
            case e.Restored() if event.hp or event.ap:
                text = f"+{event.hp}" if event.hp else f"+{anima(event.ap)} AP"
                call(event.who, text, GREEN if event.hp else SKY, GREEN if event.hp else SKY)
            case e.Drained():
                call(event.who, "drained", VIOLET, VIOLET)
            case e.Gained(condition=condition):
                call(event.who, beat.after.book.conditions[condition].name.lower(), GOLD)
            case e.Unaffected():
                call(event.who, "no effect", DIM)
            case e.Died(death_effect=True):
                call(event.who, "DEATH", ROSE, VIOLET)
            case e.Left(how=how):
                call(event.who, how, GOLD)
            case e.Countered():
                call(event.caster, "countered", VIOLET, VIOLET)
    return motion
