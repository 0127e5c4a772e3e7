"""The closed list of facts that a feature can test. `engine/rules/creatures/facts.py` looks each one up."""

from typing import Annotated, Literal

from attrs import frozen

from engine.schema.fields import AtMost

Comparison = Literal["<", "<=", "=", ">=", ">"]


@frozen
class Fact:
    kind: Literal["flag", "word", "number"]
    says: str
    """How the codex says it. "not" goes after its " is ". `other` needs a `{who}` or a `{whose}` in it."""
    table: str = ""
    """Where the words that it may be compared with are listed. With none, any word will do."""
    steady: bool = False
    """In ranks only sheets, conditions, marks and the deed decide it, so tactics may cache by those."""

    @property
    def about_a_creature(self) -> bool:
        return "{who" in self.says


FACTS = {
    # The deed
    "melee": Fact("flag", "the attack is melee", steady=True),
    "ranged": Fact("flag", "the attack is ranged", steady=True),
    "weapon": Fact("flag", "the attack is made with a weapon", steady=True),
    "critical": Fact("flag", "the hit is critical", steady=True),
    "spell": Fact("flag", "the deed is a spell", steady=True),
    "magical": Fact("flag", "the deed is magical", steady=True),
    "area": Fact("flag", "the deed is spread over an area", steady=True),
    "first of many": Fact("flag", "the attack is the first of a full attack", steady=True),
    "caster level": Fact("number", "the caster level is {value}", steady=True),
    "attack": Fact("word", "the attack is {value}", steady=True),
    "quality": Fact("word", "the weapon is {value}", "weapon qualities", steady=True),
    "damage": Fact("word", "the damage is {value}", "damage types", steady=True),
    "tag": Fact("word", "the effect is tagged {value}", "tags", steady=True),
    "hits so far": Fact("number", "the count of this attack's hits is {value}", steady=True),
    "hp paid": Fact("number", "the HP paid for the deed is {value}"),
    "overcast": Fact("flag", "the spell is overcast"),
    "burn": Fact("number", "the AP of aura burn is {value}"),
    "reserve": Fact("number", "the AP drawn from the reserve is {value}"),
    "improvised": Fact("flag", "the deed is improvised", steady=True),
    "healing": Fact("flag", "the deed is one that heals", steady=True),
    "deed": Fact("word", "the deed is “{value}”", steady=True),
    "fuel": Fact("word", "the deed's fuel is {value}", steady=True),
    "cost": Fact("number", "the deed's usual cost is {value}", steady=True),
    "spell level": Fact("number", "the spell's level is {value}", steady=True),
    "point blank": Fact("flag", "the other is within 30 feet", steady=True),
    "distance": Fact("number", "the distance in feet is {value}"),
    # A creature: the bearer, or the `other`
    "standing": Fact("flag", "{who} is standing"),
    "dead": Fact("flag", "{who} is dead"),
    "losing hp": Fact("flag", "{who} is able to lose HP"),
    "able": Fact("flag", "{who} is able to act", steady=True),
    "mobile": Fact("flag", "{who} is able to move", steady=True),
    "denied dex": Fact("flag", "{who} is denied its DEX", steady=True),
    "flanked": Fact("flag", "{who} is flanked by the doer", steady=True),
    "off guard": Fact("flag", "{who} is in plain sight and flanked or denied its DEX", steady=True),
    "charging": Fact("flag", "{who} is charging", steady=True),
    "moving": Fact("flag", "{who} is on the move", steady=True),
    "unmoved": Fact("flag", "{who} is yet to take a move action this turn"),
    "airborne": Fact("flag", "{who} is in the air"),
    "in front": Fact("flag", "{who} is in front"),
    "held": Fact("flag", "{who} is held by the doer"),
    "holding": Fact("flag", "{who} is holding someone"),
    "summoned": Fact("flag", "{who} is summoned"),
    "guarding": Fact("flag", "{who} is guarding"),
    "alone": Fact("flag", "{who} is alone in its rank"),
    "announcing": Fact("flag", "{who} is preparing an announced attack"),
    "boss": Fact("flag", "{who} is a boss", steady=True),
    "hostile": Fact("flag", "{who} is a foe", steady=True),
    "keyword": Fact("word", "{who} is “{value}”", "keywords", steady=True),
    "alignment": Fact("word", "{who} is {value}", "alignments", steady=True),
    "kind": Fact("word", "{who} is {value}", "creature kinds", steady=True),
    "has": Fact("word", "{who} is {value}", "conditions", steady=True),
    "under": Fact("word", "{who} is {value} by the bearer", "conditions", steady=True),
    "marked": Fact("word", "{who} is marked {value}", steady=True),
    "rank": Fact("word", "{who} is in the {value} rank", "ranks"),
    "hp": Fact("number", "{whose} HP is {value}"),
    "hp percent": Fact("number", "{whose} HP in percent is {value}"),
    "ap percent": Fact("number", "{whose} AP in percent is {value}"),
    "sp": Fact("number", "{whose} SP is {value}"),
    "mp": Fact("number", "{whose} MP is {value}"),
    "ap": Fact("number", "{whose} AP is {value}"),
    "sp percent": Fact("number", "{whose} SP in percent is {value}"),
    "mp percent": Fact("number", "{whose} MP in percent is {value}"),
    "fatigue": Fact("number", "{whose} step of fatigue is {value}", steady=True),
    "ailments": Fact("number", "{whose} count of harmful conditions is {value}", steady=True),
    "appeals": Fact("number", "{whose} count of appeals heard is {value}"),
    "allies down": Fact("number", "{whose} count of fallen allies is {value}"),
    "level": Fact("number", "{whose} level is {value}", steady=True),
    "hd": Fact("number", "{whose} HD is {value}", steady=True),
    "size": Fact("number", "{whose} size is {value}", steady=True),
    # The fight
    "on the line": Fact("flag", "the fight is on the line", steady=True),
    "dead zone": Fact("flag", "the fight is in a dead zone"),
    "vein": Fact("number", "the land's refill in percent is {value}"),
    "round": Fact("number", "the round is {value}"),
}


@frozen
class Test:
    """One line of an `if`, such as `not other hp percent < 50` or `damage is fire or acid`."""

    __test__ = False

    fact: str
    words: tuple[str, ...] = ()
    """For a word fact: any one of these will do."""
    comparison: Comparison = "="
    number: int = 0
    other: bool = False
    negated: bool = False
    versus: str = ""
    """A number fact of the bearer's that is added to `number`, as in `other size <= own size + 1`."""


Tests = Annotated[tuple[Test, ...], AtMost(10)]
