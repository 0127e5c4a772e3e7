"""Features in words, made from their parts, so that the text can't disagree with the rule."""

from collections.abc import Iterable

from engine.model.sheet import FittedFeature, FittedTrigger
from engine.schema.book import Rulebook
from engine.schema.effects import Mark
from engine.schema.features import CHARGES, Feature, Knack, Modifier, Moment, Stat, Trigger
from tui.text.deeds import effects_words, named_words, payload_words, terms_words
from tui.text.facts import KEYWORDS, fact_name, tests_words
from tui.text.words import listed, test_name

STATS: dict[Stat, str] = {
    "ac": "{amount} AC",
    "armour": "{amount} armour",
    "natural": "{amount} AC, not against touch",
    "attack": "{amount} to hit",
    "damage": "{amount} weapon damage",
    "extra-damage": "{amount} damage, once a deed",
    "fort": "{amount} Fortitude",
    "ref": "{amount} Reflex",
    "will": "{amount} Will",
    "saves": "{amount} to saves",
    "checks": "{amount} to checks",
    "initiative": "{amount} initiative",
    "str": "{amount} STR",
    "dex": "{amount} DEX",
    "dr": "DR {number}",
    "sr": "spell resistance {number}",
    "miss": "{number}% of its attacks go astray",
    "blur": "{number}% of attacks on it go astray",
    "resist": "resists {of} {number}",
    "damage-taken": "takes {share} damage",
    "immune": "immune to {of}",
    "vulnerable": "vulnerable to {of}",
    "stops": "no {of}",
    "deathless": "is only down at 0 HP",
    "con": "{amount} CON",
    "int": "{amount} INT",
    "wis": "{amount} WIS",
    "cha": "{amount} CHA",
    "hp": "{amount} HP",
    "cmb": "{amount} CMB",
    "cmd": "{amount} CMD",
    "confirm": "{amount} to confirm criticals",
    "extra-attacks": "{number} more in a full attack",
    "evasion": "evasion, of grade {number}",
    "images": "{number} false images",
    "surge": "adds 1d{number} to a failing save, for a use of mythic power",
    "penetration": "{amount} against spell resistance",
    "concentration": "{amount} to concentration",
    "casting-dc": "a concentration check of {number} + the level to cast a spell",
    "spell-failure": "{number}% of its spoken spells fail",
    "spell-miss": "{number}% of spells that deal no damage pass it by",
    "keywords": "counts as {of}",
    "qualities": "its weapons count as {of}",
    "ferocity": "fights on past 0 HP",
    "destroyed": "is destroyed at 0 HP",
    "catches": "its target is denied its DEX",
    "reroll-miss": "rolls a miss chance twice",
    "sanctuary": "a foe needs a Will save to aim at it",
    "confused": "acts at random",
    "dominated": "attacks its own side",
    "speed": "{amount} ft of speed",
    "fly": "flies {number} ft",
    "reach": "{amount} ft of reach",
    "can": "it {of}",
    "ignores-dr": "its blows pass all DR",
    "dc": "{amount} to the DC of its deeds",
    "threat": "its critical range is {number} wider",
    "spreads": "a deed for one creature covers its whole rank",
    "rebounds": "what a foe works on it lands on that foe instead",
    "sp-cost": "{amount} SP to the price of a feat, which stays at least 1",
    "mp-cost": "{amount} MP to the price of a feat, which stays at least 1",
    "spell-cost": "{amount} AP to the price of a spell, which stays at least 1",
    "unburnt": "{amount} to how often each spell can be repeated before it burns",
    "safe-overcasts": "{amount} to the overcasts a day that cannot kill",
}
KNACKS: dict[Knack, str] = {
    "pounce": "makes a full attack when it charges",
    "flyby": "can fly on after its action",
    "spring-attack": "can move on after its attack, and provokes nothing from its target",
    "shot-on-the-run": "can move on after its action",
    "combat-reflexes": "adds its DEX bonus to its attacks of opportunity, and is always ready for them",
    "run": "runs five times its speed, and keeps its DEX",
    "precise-shot": "shoots into melee at no penalty",
    "far-shot": "halves its penalty for range",
    "pass-through": "passes those who bar the way",
    "flee": "spends its lost turns in flight",
    "drift": "stays aloft",
    "spellstrike": "delivers its touch spells with a blow of its weapon",
    "blood-magic": "pays 2 HP for each AP that it lacks, and does not overcast",
    "blood-reserve": "pays 1 HP for each AP of its reserve, and needs no Will save",
    "dead-casting": "casts arcane spells in a dead zone",
    "either-meter": "pays from its other meter before it pays in HP",
}
MOMENTS: dict[Moment, str] = {
    "fight-start": "as a fight begins",
    "turn-start": "as its turn begins",
    "turn-end": "as its turn ends",
    "hit": "when it hits",
    "miss": "when it misses",
    "struck": "when it is hit",
    "damaged": "when it takes damage",
    "exposed": "when damage reaches it",
    "hurt": "once it has been hurt",
    "falls": "when it falls",
    "dies": "when it dies",
    "leaves": "when it flees or yields",
    "kills": "when it fells someone",
    "ally-falls": "when an ally falls",
    "foe-falls": "when a foe falls",
    "foe-turn-start": "as a foe's turn begins",
    "grapples": "when it wins a grapple",
    "wounds": "when it deals damage",
    "pounces": "when it has pounced",
    "casts": "when it has cast a spell",
    "acts": "when it has used a feat or a spell",
    "overcasts": "when it has overcast",
    "strains": "when it has paid in HP",
    "tires": "when casting has tired it",
    "guards": "when it guards",
    "dodges": "when an attack misses it",
    "rebounds": "when something rebounds from it",
    "retreats": "when the party takes its free retreat",
}
OTHERS: dict[Moment, str] = {
    "hit": "the target",
    "miss": "the target",
    "struck": "the attacker",
    "grapples": "the target",
    "wounds": "the target",
    "pounces": "the target",
    "casts": "the target",
    "acts": "the target",
    "dodges": "the attacker",
    "foe-turn-start": "that foe",
    "kills": "the fallen",
    "foe-falls": "the fallen",
}
WHOM = {
    "self": "",
    "allies": "each ally",
    "side": "it and each ally",
    "foes": "each foe",
    "held": "whoever it holds",
}
SHARES = {0.0: "no", 0.25: "a quarter of the", 0.5: "half", 2.0: "double"}
SENSES = {"darkvision", "blindsense", "blindsight", "tremorsense", "true-seeing", "all-around-vision"}
EVERY_FACE = 18
"""A critical range that is this much wider takes in every roll that can hit."""


def _keyword_words(keywords: Iterable[str]) -> str:
    words = {each: KEYWORDS.get(each) or each.replace("-", " ") for each in keywords}
    kinds = listed([word for each, word in words.items() if each not in SENSES])
    senses = listed([word for each, word in words.items() if each in SENSES])
    return ", and ".join(filter(None, [kinds and f"counts as {kinds}", senses and f"has {senses}"]))


def amount_words(modifier: Modifier, amount: int | str) -> str:
    """What it does, with this amount, and without its tests."""
    if modifier.by_level:
        number = f"{modifier.by_level[0][1]} to {modifier.by_level[-1][1]} (by level)"
    elif modifier.by:
        number = f"({modifier.by})"
    elif isinstance(amount, str):
        number = "(its charges)" if amount == CHARGES else f"({fact_name(amount)})"
        number += f" × {modifier.times:g}" if modifier.times != 1 else ""
    else:
        number = str(amount)
    if modifier.stat == "threat" and isinstance(amount, int) and amount >= EVERY_FACE:
        return "every hit threatens a critical"
    if modifier.stat == "evasion" and amount in (1, 2):
        return "improved evasion" if amount == 2 else "evasion"
    if modifier.stat == "keywords":
        return _keyword_words(modifier.of)
    share = SHARES.get(modifier.times, f"×{modifier.times:g}")
    signed = number.replace("-", "−") if number.startswith("-") else f"+{number}"
    of = (
        [text for knack, text in KNACKS.items() if knack in modifier.of]
        if modifier.stat == "can"
        else [each.replace("-", " ") for each in modifier.of]
    )
    return STATS[modifier.stat].format(amount=signed, number=number, of=listed(of), share=share)


def modifier_words(modifier: Modifier, book: Rulebook | None = None) -> str:
    whom = WHOM[modifier.covers] + (f" within {modifier.radius} ft" if modifier.radius else "")
    type = "" if modifier.type in ("untyped", "alteration") else f" ({modifier.type})"
    words = amount_words(modifier, modifier.amount) + type + tests_words(modifier.tests, book=book)
    return f"{whom}: {words}" if whom else words


def _other(trigger: Trigger) -> str:
    return OTHERS.get(trigger.when, "whoever caused it")


def _landing(trigger: Trigger) -> str:
    """Whom it lands on, as a singular subject."""
    if trigger.lands_on == "other":
        return _other(trigger)
    return "everyone on its side" if trigger.lands_on == "side" else WHOM[trigger.lands_on] or "it"


def only_marks(trigger: Trigger) -> bool:
    """Whether it only keeps the rules' books, which tells a player nothing."""
    does_more = trigger.feats or trigger.actions
    return not does_more and all(isinstance(each, Mark) for each in trigger.effects)


def outcome_words(trigger: Trigger | FittedTrigger, book: Rulebook) -> str:
    """What a trigger does. A fitted one has its bearer's own dice and DCs."""
    whom = _landing(trigger.trigger if isinstance(trigger, FittedTrigger) else trigger)
    if isinstance(trigger, FittedTrigger):
        payloads = (trigger.payload, whom), (trigger.on_self, "it")
        effects = "; ".join(filter(None, (payload_words(each, book, on) for each, on in payloads if each)))
        feats = [named_words(each, book) for each in trigger.feats]
    else:
        effects = effects_words(trigger.effects, book, whom)
        feats = [book.feats[id].name for id in trigger.feats]
        feats += [each.name for each in trigger.actions]
        if trigger.save:
            effects += f"; {test_name(trigger.save)} {trigger.dc or trigger.dc_by or 'save'}"
    does = [effects] if effects else []
    return "; ".join([*does, *(f"uses {each}" for each in feats)])


def trigger_words(given: Trigger | FittedTrigger, book: Rulebook) -> str:
    trigger = given.trigger if isinstance(given, FittedTrigger) else given
    limit = f" ({trigger.limit.replace('-', ' ')})" if trigger.limit else ""
    tests = tests_words(trigger.tests, _other(trigger), book)
    limit += f" (on the line, within {trigger.radius} ft)" if trigger.radius else ""
    return f"{MOMENTS[trigger.when]}{tests}{limit}: {outcome_words(given, book)}"


def feature_lines(feature: Feature | FittedFeature, book: Rulebook) -> list[str]:
    """A sentence for each part."""
    lines = [modifier_words(each, book) for each in feature.modifiers]
    lines += [trigger_words(each, book) for each in feature.triggers]
    lines += [f"can use {book.feats[id].name}" for id in feature.grants]
    if isinstance(feature, Feature) and feature.companion:
        lines.append(f"fights beside its {book.companions[feature.companion].name.lower()}")
    for action in feature.actions if isinstance(feature, Feature) else ():
        save = f"; {test_name(action.save)} {action.dc or action.dc_by or 'save'}" if action.save else ""
        touch = "on a touch, " if action.attack == "touch" else ""
        does = f"{touch}{effects_words(action.effects, book)}{save}"
        lines.append("; ".join([f"can use {action.name}: {does}", *terms_words(action, book)]))
    return [f"{line[:1].upper()}{line[1:]}." for line in lines]
