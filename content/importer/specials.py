"""The common special abilities, each read into the built-in feature of its name."""

import re
from collections.abc import Callable

from content.importer.effects import AMOUNT, dice_text, find_effects, read_effects, rounds_text, without
from content.importer.entry import EntryBuilder, Fields
from content.importer.paragraphs import SAVES
from content.importer.prose import DICE, NUMBER, figure, find
from content.importer.words import ENERGIES
from engine.names import slug
from engine.schema.fields import SIZES

Reader = Callable[[EntryBuilder, str, str], bool]
"""Given what is said of a special and the attacks that list it, adds the feature and says if it could."""

PLAIN = (
    "evasion", "improved evasion", "uncanny dodge", "improved uncanny dodge", "incorporeal", "ferocity",
    "amorphous", "all-around vision", "natural invisibility", "negative energy affinity",
)  # fmt: skip
"""Those that have no figures."""
USUAL_WAIT = "1d4"
_TIME = rf"({AMOUNT}) (round|minute|hour|day)s?"


def dc_in(said: str) -> int | None:
    return figure(r"\bDC ?(\d{1,2})\b", said)


def _save_in(said: str, usual: str) -> str:
    named = find(r"\b(fort|will|ref)(?:itude|lex)?(?=,? DC| sav| half| neg| for half)", said)
    return SAVES[named.lower()[:3]] if named else usual


def _aside(said: str) -> str:
    """What stands in the brackets after its name."""
    return find(r"^[^(.]{1,60}\(([^()]*)\)", said) or ""


def time_in(said: str) -> str | None:
    found = re.search(_TIME, said, re.IGNORECASE)
    return rounds_text(found[1], found[2]) if found else None


def dice_in(said: str) -> str | None:
    dice = find(f"({DICE})", said)
    return dice and dice_text(dice)


def uses_in(said: str) -> int | None:
    """How many times a day, which for a fight is also how many an hour."""
    words = find(r"(once|twice|three times) (?:per|a|every) (?:\d+ )?(?:day|hour|minute)", said) or ""
    return figure(r"(?<!frequency )(?<![a-z\d])(\d{1,2})/day", said) or {
        "once": 1,
        "twice": 2,
        "three times": 3,
    }.get(words.lower())


def _with_figure(id: str, parameter: str, pattern: str = r"\+? ?(\d{1,2})") -> Reader:
    def read(builder: EntryBuilder, said: str, attacks: str) -> bool:
        builder.use(id, **{parameter: (amount := figure(pattern, said))})
        return amount is not None

    return read


def _on_hit(id: str) -> Reader:
    def read(builder: EntryBuilder, said: str, attacks: str) -> bool:
        builder.use(id, attack=attacks)
        return bool(attacks)

    return read


def _grab(builder: EntryBuilder, said: str, attacks: str) -> bool:
    own, named = SIZES[builder.block.size], find(rf"\b({'|'.join(SIZES)})\b", _aside(said))
    largest = (
        max(SIZES.values())
        if "any size" in said
        else next((step for size, step in SIZES.items() if size == (named or "").lower()), own)
    )
    builder.use("grab", attack=attacks, larger=largest - own or None)
    return bool(attacks)


def _with_more(
    builder: EntryBuilder, id: str, effects: list[Fields] | None, **parameters: str | int | None
) -> bool:
    """For a feature that deals one roll of damage: a second roll is the feature again."""
    for each in effects or ():
        if each["kind"] == "damage":
            builder.use(
                id, dice=each["dice"], type=None if each["type"] == "physical" else each["type"], **parameters
            )
    return bool(effects) and all(each["kind"] == "damage" for each in effects or ())


def _constrict(builder: EntryBuilder, said: str, attacks: str) -> bool:
    harm = re.sub(r"^[a-z ]+,? ", "", _aside(said) or find(rf"^constrict ({DICE})", said) or "")
    if not (effects := read_effects(harm)) and (effects := read_effects(harm.partition(" plus ")[0])):
        builder.lacks(f"what comes with its crushing: {harm.partition(' plus ')[2]}")
    others = [each for each in effects or () if each["kind"] != "damage"]
    if others:
        builder.features.append({"name": "Constrict", "triggers": [{"when": "grapples", "effects": others}]})
    return _with_more(builder, "constrict", [each for each in effects or () if each not in others])


def _rend(builder: EntryBuilder, said: str, attacks: str) -> bool:
    found = re.fullmatch(r"(\d) ([a-z ]+?),? (\d.*)", _aside(said), re.IGNORECASE)
    if not found or not (effects := read_effects(found[3])):
        return False
    if others := [each for each in effects if each["kind"] != "damage"]:
        tests = [f"attack is {found[2]}", f"hits so far >= {found[1]}"]
        trigger = {"when": "hit", "if": tests, "limit": "once a round", "effects": others}
        builder.features.append({"name": "Rend", "triggers": [trigger]})
    damage = [each for each in effects if each not in others]
    return _with_more(builder, "rend", damage, attack=found[2], hits=int(found[1]))


def _rake(builder: EntryBuilder, said: str, attacks: str) -> bool:
    found = re.match(rf"(\d) [a-z]+,? ({NUMBER}),? ({DICE})", _aside(said), re.IGNORECASE)
    if found:
        builder.use(
            "rake", count=int(found[1]), bonus=int(found[2].replace(" ", "")), dice=dice_text(found[3])
        )
    return bool(found)


def _swallow(builder: EntryBuilder, said: str, attacks: str) -> bool:
    aside = _aside(said)
    effects, hp = read_effects(re.split(r"[,;] ?AC", aside)[0]), figure(r"(\d{1,3}) hp|hp (\d{1,3})", aside)
    grabs = [each["attack"] for each in builder.features if each.get("use") == "grab"]
    builder.use(
        "swallow-whole",
        attack="bite" if not grabs or "bite" in grabs[0] else grabs[0],
        hp=hp,
        each_turn=effects,
    )
    return bool(effects and hp and grabs)


def _engulf(builder: EntryBuilder, said: str, attacks: str) -> bool:
    """With no figures of its own, it does what the creature's touch does."""
    harm = re.sub(r"(?i)DC ?\d+,? ?", "", _aside(said))
    effects = read_effects(harm.partition(" and paralysis")[0]) if harm else None
    if not harm and "Reflex" in said:
        effects = read_effects(
            next((more for each in builder.block.attacks for more in each.plus if "acid" in more), "")
        )
    paralysis = builder.special("paralysis")
    inside: list[Fields] = [
        {"kind": "condition", "condition": "engulfed", "until": "ended", "each_turn": effects}
    ]
    if "paralysis" in said and (dc := dc_in(paralysis)) and (rounds := time_in(paralysis)):
        stiff = [{"kind": "condition", "condition": "paralysed", "lasts": rounds}]
        inside.append({"kind": "check", "save": "fort", "dc": dc, "tags": ["paralysis"], "effects": stiff})
    builder.use("engulf", dc=dc_in(said), effects=inside)
    return bool(effects and dc_in(said))


def _blood_drain(builder: EntryBuilder, said: str, attacks: str) -> bool:
    said = re.sub(rf"(?i)({AMOUNT})((?: points? of)?) (Str\w*) and (Con\w*)", r"\1\2 \3 and \1\2 \4", said)
    # The first figure for each score is a round's. A later one may be when it has had its fill.
    found = [each.effect for each in reversed(find_effects(said)) if "ability" in each.effect]
    drains = {each["ability"]: each for each in found}
    if "swarm" in builder.block.subtypes:
        trigger = {"when": "wounds", "if": ["damage is physical"], "effects": [*drains.values()]}
        builder.features.append({"name": "Blood drain", "triggers": [trigger]})
        return bool(drains)
    for ability, each in drains.items():
        builder.use("blood-drain", dice=each["dice"], ability=None if ability == "con" else ability)
    return bool(drains)


def _web(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("web", bonus=(bonus := figure(rf"({NUMBER}) ranged", said)), dc=dc_in(said))
    return bonus is not None and bool(dc_in(said))


def _trample(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("trample", dice=dice_in(_aside(said)), dc=dc_in(said))
    return bool(dice_in(_aside(said)) and dc_in(said))


def _burn(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("burn", dice=dice_in(said), dc=dc_in(said))
    return bool(dice_in(said) and dc_in(said))


def _heat(builder: EntryBuilder, said: str, attacks: str) -> bool:
    """What it adds to the creature's own hits is on its Melee line."""
    fiery = [each for attack in builder.block.attacks for each in attack.plus if "fire" in each]
    dice = dice_in(said) or dice_in(" ".join(fiery))
    builder.use("heat", dice=dice)
    return bool(dice)


def _bleed(builder: EntryBuilder, said: str, attacks: str) -> bool:
    amount = find(rf"(?:^|\(|bleed )({AMOUNT})(?:\)| bleed| points? of bleed|$| (?=bleed))", said)
    builder.use("bleed", attack=attacks, dice=amount and dice_text(amount))
    return bool(attacks and amount)


def _sneak_attack(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("sneak-attack", dice=dice_in(said))
    return bool(dice_in(said))


def _paralysis(builder: EntryBuilder, said: str, attacks: str) -> bool:
    if not attacks and find(r"hit by [\w' ]+ melee\b", said):
        attacks = " or ".join(dict.fromkeys(each.name for each in builder.block.attacks if not each.ranged))
    builder.use("paralysis", attack=attacks, dc=dc_in(said), rounds=time_in(said))
    if exempt := find(r"(\w+) are immune", said):
        builder.lacks(f"the immunity of {exempt} to its touch", "minor", weakness=True)
    return bool(attacks and dc_in(said) and time_in(said))


def _energy_drain(builder: EntryBuilder, said: str, attacks: str) -> bool:
    levels = find(rf"({AMOUNT}) (?:negative )?levels?", said)
    attacks = _delivered(builder, said, attacks)
    builder.use("energy-drain", attack=attacks, levels=levels and dice_text(levels), dc=dc_in(said))
    return bool(attacks and levels)


def affliction_in(said: str) -> Fields | None:
    """A poison's or a disease's figures, from `save Fort DC 13; frequency 1/round; effect …`."""
    often = re.search(
        r"frequency:? ?(?:1 ?/ ?|once per |1 )(round|minute|hour|day)(?: for (\d{1,2}))?", said, re.IGNORECASE
    )
    effect = find(r"(?<!secondary )\beffect:? ([^;]{1,200}?)(?:[;,.] ?cure|[;.](?: |$)|$)", said)
    effects = read_effects(effect, "1") if effect else None
    if not (often and effects and (dc := dc_in(said))):
        return None
    cure = find(r"\bcure:? ?(\d|two|three|one)\b", said) or "0"
    if find("secondary effect", said) and often[1].lower() == "round":
        return None  # the second effect would come within the fight
    return {
        "dc": dc,
        "save": _save_in(said, "fort"),
        "onset": bool(find(r"\bonset:? ?(?!immediate)\w", said)),
        "every": often[1].lower(),
        "times": int(often[2] or (100 if find("/|per", often[0]) else 1)),
        "cure": {"one": 1, "two": 2, "three": 3}.get(cure.lower()) or int(cure),
        "effects": effects,
    }


def _delivered(builder: EntryBuilder, said: str, attacks: str) -> str:
    """The attacks that list it, or else those that its own line begins with, as in `Bite—injury`."""
    head = re.split(r"[.:] ", said.partition(";")[0])[-1] if affliction_in(said) else said.partition(";")[0]
    named = [
        each.name
        for each in builder.block.attacks
        if find(rf"\b{re.escape(each.name.removesuffix('s'))}", head)
    ]
    return attacks or " or ".join(dict.fromkeys(named))


def _poison(builder: EntryBuilder, said: str, attacks: str) -> bool:
    figures = affliction_in(said)
    builder.use("poison", attack=(attacks := _delivered(builder, said, attacks)), **figures or {})
    return bool(figures and attacks)


def read_disease(builder: EntryBuilder, said: str, attacks: str, name: str = "disease") -> bool:
    figures, head = affliction_in(said), said.partition(";")[0]
    called = find(r"^(?:disease )?([a-z' ]{3,40}):", head) or name
    tags = (
        ["curse", "disease"]
        if "curse" in head.lower()
        else ["poison"]
        if find("poison|venom", name)
        else None
    )
    builder.use(
        "disease",
        attack=(attacks := _delivered(builder, said, attacks)),
        called=called.lower(),
        tags=tags,
        **figures or {},
    )
    return bool(figures and attacks)


def _distraction(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("distraction", dc=dc_in(said))
    return True


def read_breath(builder: EntryBuilder, said: str, attacks: str, name: str = "breath weapon") -> bool:
    wait = find(rf"(?:every|again for) ({AMOUNT}) rounds?", said)
    daily = uses_in(said)
    timeless = re.sub(rf"(?i)(?:every|again for) {AMOUNT} rounds?", "", said)
    told = _aside(timeless) if find_effects(_aside(timeless)) else timeless
    found = find_effects(re.sub(rf"(?i)damage ({DICE})", r"\1", told))
    effects = [each.effect for each in found]
    if len([each for each in effects if each["kind"] == "damage"]) > 2 or find(
        r"\bor\b", told[found[0].end : found[-1].start] if found else ""
    ):
        effects = effects[:1]
        builder.lacks(f"the other forms of its {name.removesuffix(' weapon')}")
    harms = any(each["kind"] == "damage" for each in effects)
    usual = "ref" if harms else "will" if find("sleep|confus|repuls", name + told) else "fort"
    builder.use(
        "breath-weapon",
        called=None if name == "breath weapon" else name.capitalize(),
        save=_save_in(said, usual),
        dc=dc_in(said),
        wait=dice_text(wait) if wait else "1" if daily else USUAL_WAIT,
        uses=daily,
        effects=effects,
    )
    paragraph = builder.block.entries.abilities.get(name, "")
    beyond = find_effects(
        without(paragraph, [each for each in find_effects(paragraph) if each.effect in effects]), "1"
    )
    if effects and dc_in(said) and (beyond or find(r"\bplus\b", without(told, found))):
        builder.lacks(f"the rest of what its {name.removesuffix(' weapon')} does", text=paragraph or said)
    return bool(effects and dc_in(said))


def _whirlwind(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("whirlwind", dc=dc_in(said))
    return bool(dc_in(said) and builder.block.attacks)


def _channel(id: str) -> Reader:
    def read(builder: EntryBuilder, said: str, attacks: str) -> bool:
        builder.use(id, dice=dice_in(said), dc=dc_in(said), uses=figure(r"(\d{1,2})/day", said) or None)
        return bool(dice_in(said) and dc_in(said))

    return read


def _channel_by_nature(builder: EntryBuilder, said: str, attacks: str) -> bool:
    harms = builder.block.type == "undead" or find(r"^[LNC]E$|evil", builder.block.alignment or "")
    return _channel(f"channel-{'negative' if harms else 'positive'}-energy")(builder, said, attacks)


def _rock_throwing(builder: EntryBuilder, said: str, attacks: str) -> bool:
    """The rock is on its Ranged line, with the bonus counted."""
    rocks = [
        each
        for each in builder.fields.get("attacks", ())
        if each["ranged"] and "rock" in each["name"].lower()
    ]
    for each in rocks:
        each["qualities"] = ["bludgeoning"]
    return bool(rocks)


def _split(builder: EntryBuilder, said: str, attacks: str) -> bool:
    kinds = [each for each in ("slashing", "piercing") if each in said.lower()]
    builder.use("split", by=kinds, hp=figure(r"(\d{1,3}) (?:hp|hit points)", said))
    if others := [each for each in ENERGIES if each in said.lower()]:
        builder.lacks(f"dividing when {others[0]} strikes it", "minor")
    return bool(kinds)


def _frightful_presence(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("frightful-presence", dc=dc_in(said), rounds=time_in(_aside(said)))
    return bool(dc_in(said))


def _stench(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.use("stench", dc=dc_in(said), rounds=time_in(said))
    return bool(dc_in(said)) and "nauseated" not in said


def read_fear_aura(builder: EntryBuilder, said: str, attacks: str) -> bool:
    """As the spell, for a round a Hit Die, unless the block says otherwise."""
    named = [each.effect["condition"] for each in find_effects(said, "1") if "condition" in each.effect]
    feet, weak = figure(r"(\d{1,3})[ -]f", said), figure(r"(?:less|fewer) than (\d\d?) HD", said)
    rounds = time_in(re.sub(r"(?i)24 hours|1 day", "", said)) or str(builder.fields.get("level") or 1)
    near = ["in front", "other in front"] if feet and feet <= 10 else []
    for condition, hd in (
        (("frightened", f"other hd < {weak}"), ("shaken", f"other hd >= {weak}"))
        if weak
        else ((named[0] if named else "panicked", ""),)
    ):
        reach = [*near, hd] if hd else near
        builder.use("fear-aura", dc=dc_in(said), condition=condition, rounds=rounds, reach=reach or None)
    return bool(dc_in(said))


def read_searing_aura(builder: EntryBuilder, said: str, attacks: str) -> bool:
    found = [each.effect for each in find_effects(said)]
    return not dc_in(said) and len(found) >= 1 and _with_more(builder, "searing-aura", found[:1])


def _mythic_power(builder: EntryBuilder, said: str, attacks: str) -> bool:
    builder.fields["mythic_power"] = figure(r"(\d{1,2})/day", said)
    builder.use("surge", die=figure(r"surge \+?1d(\d{1,2})", said))
    return True


def _plain(name: str) -> Reader:
    def read(builder: EntryBuilder, said: str, attacks: str) -> bool:
        builder.use(slug(name))
        return True

    return read


READERS: dict[str, Reader] = {
    # A hold comes before what needs one.
    "grab": _grab,
    "attach": _on_hit("attach"),
    "trip": _on_hit("trip"),
    "constrict": _constrict,
    "rake": _rake,
    "swallow whole": _swallow,
    "blood drain": _blood_drain,
    "engulf": _engulf,
    "rend": _rend,
    "web": _web,
    "trample": _trample,
    "burn": _burn,
    "heat": _heat,
    "bleed": _bleed,
    "sneak attack": _sneak_attack,
    "paralysis": _paralysis,
    "energy drain": _energy_drain,
    "poison": _poison,
    "disease": read_disease,
    "distraction": _distraction,
    "breath weapon": read_breath,
    "whirlwind": _whirlwind,
    "channel negative energy": _channel("channel-negative-energy"),
    "channel positive energy": _channel("channel-positive-energy"),
    "channel energy": _channel_by_nature,
    "rock-throwing": _rock_throwing,
    "rock throwing": _rock_throwing,
    "split": _split,
    "frightful presence": _frightful_presence,
    "stench": _stench,
    "mythic power": _mythic_power,
    "channel resistance": _with_figure("channel-resistance", "bonus"),
    "bravery": _with_figure("bravery", "bonus"),
    "hardness": _with_figure("hardness", "amount"),
    "courage": _plain("aura of courage"),
    "aura of courage": _plain("aura of courage"),
    **{name: _plain(name) for name in PLAIN},
}
