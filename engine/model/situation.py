"""What is going on when a modifier or a trigger is tested."""

from attrs import define

from engine.model.creature import Creature, Status
from engine.model.sheet import Ability, Blow, Price
from engine.model.state import State
from engine.schema.fields import Save


@define
class Situation:
    """One deed or trigger in progress. The rules and the forecast fill it in alike as they go."""

    state: State
    doer: Creature
    cause: str = ""
    """What the log blames."""
    ability: Ability | None = None
    hp_paid: int = 0
    paid: Price | None = None
    """What the doer has paid for the deed. A forecast has none, since nothing is paid yet."""
    blow: Blow | None = None
    hits: tuple[str, ...] = ()
    """The name of each attack that has hit the present target."""
    critical: bool = False
    damage: str = ""
    """The type of the damage that is being dealt."""
    tags: tuple[str, ...] = ()
    dc: int = 0
    save: Save | None = None
    """The save against the payload that is landing."""
    first: bool = False
    """The attack is the first of several."""
    dr: int | None = None
    """After a weapon hit, what is left of the target's DR: a hit and all that it adds meet DR once."""
    extra: int = 0
    """What is still to be added to the first damage that the present target takes."""
    target_was: Status | None = None
    """The target's status before the attack."""
    lingering: bool = False
    """It is a condition's doing, so the doer only caused it."""
    resisted: bool | None = None
    """How the spell fared against the present target's resistance, which it meets once."""
    area_rolls: dict[object, int] | None = None
    """An area's dice are rolled once, for everyone in it."""
    pair: tuple[Creature, Creature] | None = None
    """The bearer and the other of the tests that are being made."""

    def begin_attack(self, blow: Blow) -> None:
        if self.blow:
            self.critical, self.dr, self.damage, self.first = False, None, "", False
        self.blow, self.tags = blow, self.ability.deed.tags if self.ability else ()
