"""What a stat block says of the line: speeds, space, reach, ranges, and the shapes of its areas."""

import re

from content.importer.effects import dice_text
from content.importer.entry import EntryBuilder, Fields
from content.importer.prose import DICE, figure, find, title_of
from content.importer.specials import Reader
from content.loading.weights import weight_of
from engine.rules.positions.line import SPACES
from engine.schema.fields import STEP

GROUND_FEATS = (
    "combat reflexes", "flyby attack", "spring attack", "shot on the run", "mobility", "run",
    "point-blank shot", "precise shot", "far shot",
)  # fmt: skip
_FEET = r"(\d{1,4})[ -]?(?:feet|foot|ft\b\.?|')"
_USUAL_SPEED, _MOST_FEET = 30, 5000


def _steps(feet: int | None) -> int | None:
    return None if feet is None else min(_MOST_FEET, -(-feet // STEP) * STEP)


def add_movement(builder: EntryBuilder) -> None:
    entries, speeds = builder.block.entries, builder.items("speed")
    ways = {title_of(each): _steps(figure(_FEET, each) or figure(r"(\d{1,3})", each)) for each in speeds}
    walks = next((figure(r"^(\d{1,3})", each) for each in speeds if each[:1].isdigit()), None)
    # No fight here is under water or in the earth, so one that lives there is taken to be met at home.
    at_home = max(ways.get("swim") or 0, ways.get("burrow") or 0, ways.get("climb") or 0)
    if speeds and ("aquatic" in builder.block.subtypes or not walks):
        walks = max(walks or 0, at_home)
    reach, space = (
        entries.first("reach"),
        find(r"^(1/2|\d{1,3}?[- ]?1/2|\d{1,3}(?:\.5)?)", entries.first("space")),
    )
    breadth = space and float(re.sub("[- ]?1/2", ".5", space))
    builder.fields |= {
        "speed": None if walks in (None, _USUAL_SPEED) else _steps(walks),
        "fly": ways.get("fly"),
        "reach": None if (feet := _steps(figure(r"^(\d{1,3})", reach))) == STEP else feet,
        "space": breadth if breadth and breadth <= 200 and breadth != SPACES[builder.block.size] else None,
    }
    for found in re.finditer(rf"{_FEET} with ([a-z ,'-]+)", reach, re.IGNORECASE):
        for attack in builder.fields.get("attacks", ()):
            words = [word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", attack["name"].lower())]
            if not attack["ranged"] and any(find(rf"\b{word}s?\b", found[2]) for word in words):
                attack["reach"] = _steps(int(found[1])) or None
    for attack in builder.fields.get("attacks", ()):
        if attack["ranged"]:
            attack["range"] = _steps(_increment(builder, attack["name"].lower())) or None


def _increment(builder: EntryBuilder, name: str) -> int | None:
    if "rock" in name:
        return figure(_FEET, builder.listing("rock throwing") or builder.listing("rock-throwing"))
    paragraphs = builder.block.entries.abilities
    said = next((text for key, text in paragraphs.items() if key.removesuffix("s") in name), "")
    return figure(rf"range (?:increment )?of {_FEET}|{_FEET} range", said)


def own_up_to_movement(builder: EntryBuilder) -> None:
    """What ranks would leave out."""
    from_afar = (
        any(each.ranged for each in builder.block.attacks)
        or builder.fields["rank"] == "back"
        or any(each.get("use") == "breath-weapon" for each in builder.features)
    )
    for item in builder.items("speed"):
        if title_of(item) == "fly":
            builder.lacks(item, "major" if from_afar else "minor", needs="distance")
        elif not find(r"^(\d+ ?f\w+\.?)(?: \(.*)?$", item):
            builder.lacks(item, None if weight_of(title_of(item)) else "minor")
    for each in builder.block.entries.all("reach"):
        if not find(r"^([05] ?f\w+\.?)$", each):
            builder.lacks(f"reach {each}", "minor", needs="distance")
    fields, spells = builder.fields, builder.book.spells
    for id in (*fields.get("spells", ()), *fields["spell_like"], *(fields.get("constant") or ())):
        if spells[id].needs_ground or not spells[id].effects:
            builder.lacks(spells[id].name.lower())


def give_extents(builder: EntryBuilder, features: list[Fields], name: str, label: str) -> None:
    """Gives the features of one ability the cone, line, radius or range that its block does."""
    said, sizes = builder.special(name), dict[str, int | None]()
    for shape in "cone", "line":
        sizes[shape] = figure(rf"{_FEET}[ -](?:long )?{shape}|{shape} (?:[a-z]+ ){{0,3}}{_FEET}", said)
    if not any(sizes.values()) and any(_is_a_breath(each) for each in features):
        # A dragon's second breath is a cone: as long as its first, or half as long as a line.
        first = builder.special("breath weapon")
        sizes["cone"] = figure(rf"{_FEET}[ -]cone", first) or (figure(rf"{_FEET}[ -]line", first) or 0) // 2
    if not any(sizes.values()):
        listed = figure(_FEET, builder.listing(name)) if label == "aura" or "gaze" in name else None
        spread = rf"{_FEET}[ -](?:radius|burst|spread)|radius of {_FEET}|within (?:an? )?{_FEET}"
        sizes = {
            "radius": listed or figure(spread, said),
            "range": figure(rf"range of {_FEET}|up to {_FEET} away", said),
        }
    for feature in features:
        if any(key in feature for key in ("use", "actions", "triggers")) and _has_an_extent(builder, feature):
            feature |= {key: _steps(feet) for key, feet in sizes.items() if feet}


def _is_a_breath(feature: Fields) -> bool:
    return "breath_dc" in feature and feature.get("use") not in ("crush", "tail-sweep")


def _has_an_extent(builder: EntryBuilder, fields: Fields) -> bool:
    """Whether any part of it reaches others from afar."""
    if "use" not in fields:
        return "actions" in fields or any(
            each["when"] in ("foe-turn-start", "dies") for each in fields["triggers"]
        )
    feature = builder.book.features[fields["use"]]
    return (
        any(each.area != "one" or each.reach == "ranged" for each in feature.actions)
        or any(each.covers != "self" for each in feature.modifiers)
        or any(
            each.when == "foe-turn-start"
            or each.lands_on in ("foes", "side", "allies")
            or any(one.area != "one" for one in each.actions)
            for each in feature.triggers
        )
    )


def _pounce(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("pounce")
    builder.lacks("pounce")
    return True


def _powerful_charge(builder: EntryBuilder, said: str, attacks: str) -> bool:
    named, dice = find(r"\(([a-z ]+?)[,+ ]+(?:[+-]?\d)", said) or "", find(f"({DICE})", said)
    melee = [each for each in builder.block.attacks if not each.ranged and each.bonus is not None]
    attack = next((each for each in melee if named and named.removesuffix("s") in each.name), None)
    if not dice or not melee:
        return False
    # A block that prints the charge's bonus has the +2 for charging in it already.
    builder.use("powerful-charge", dice=dice_text(dice), bonus=(attack or melee[0]).bonus)
    builder.lacks(builder.listing("powerful charge") or "powerful charge")
    return True


def _shoving(id: str) -> Reader:
    def read(builder: EntryBuilder, said: str, attacks: str) -> bool:
        attack = attacks or find(r"\(([a-z ]+),", said)
        builder.use(id, attack=attack, feet=_steps(figure(_FEET, said)) or None)
        builder.lacks(builder.listing(id) or id)
        return bool(attack)

    return read


MOVING_READERS: dict[str, Reader] = {
    "pounce": _pounce,
    "powerful charge": _powerful_charge,
    "push": _shoving("push"),
    "pull": _shoving("pull"),
}
