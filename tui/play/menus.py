"""What the hero whose turn it is can choose from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from attrs import frozen

from engine import State
from engine import commands as c
from engine.ai.options import best_aim
from engine.ai.worth import worth
from engine.model.creature import FOES, Creature
from engine.model.sheet import Ability
from engine.queries.forecast import whole_chance, works_chance
from engine.queries.preview import preview_for
from engine.queries.quoting import ability_of, as_it_would_stand, price_of, refusal_of, target_of
from engine.rules.camp.rest import lantern_at_hand
from engine.rules.costs.price import try_quote
from engine.rules.creatures.targeting import PRESENT, covered, natural_targets
from engine.rules.fight.leaving import parley_chance, retreat_is_free
from engine.rules.fight.perform import takes_a_point
from engine.rules.magic.mythic import highest_spell_level
from engine.rules.movement.allowance import move_left, reach_by
from engine.rules.positions.line import distance
from engine.schema.composer import Recipe
from engine.schema.fields import TENTHS
from engine.sheets.composing import compose, instincts_of
from tui.play.line_menus import GAITS, going, with_the_way
from tui.text.words import anima, percent, price_tag

Look = Literal["fine", "risky", "closed"]
Opens = Literal["composer", "memory", "map", "leave"]


@frozen
class Choice:
    """A menu line: it makes a command, holds further choices, opens a screen, or only explains."""

    name: str
    make: Callable[[str], c.Command] | None = None
    targets: tuple[str, ...] = ()
    note: str = ""
    about: str = ""
    within: tuple["Choice", ...] = ()
    opens: Opens | None = None
    points: Literal["", "may", "only"] = ""
    """Whether its target is a point on the line."""


@frozen
class Tab:
    name: str
    choices: tuple[Choice, ...]


def tabs_for(state: State, doer: Creature, recent: Recipe | None = None) -> list[Tab]:
    if state.phase == "reaction":
        return [Tab("Answer", (simply("Counter it", c.Counter()), simply("Let it pass", c.Pass())))]
    camp = state.phase == "camp"
    abilities = [
        each
        for each in doer.sheet.abilities.values()
        if (not camp or _fits_camp(each))
        and not (state.ground and (each.sprints or (each.needs_ground and each.blows)))
    ]
    # What sets a hero apart comes straight after its plain attack.
    book, profile = state.book, doer.sheet.profile
    apart = [*(book.traits[id] for id in profile.traits), *(book.relics[id] for id in profile.relics)]
    granted = {id for each in apart for id in each.grants}
    abilities[1:] = sorted(abilities[1:], key=lambda each: each.id not in granted)
    feats = [_ability(state, doer, each) for each in abilities if not each.casting]
    spells = [_ability(state, doer, each) for each in abilities if each.casting]
    if not camp and "mage-strike" in doer.sheet.profile.mythic:
        spells.append(_mage_strike(state, doer))
    lacking = "of use at camp" if camp else "at all"
    improvising = [Tab("Improvise", (*_improvised(state, doer, recent),))]
    return [
        Tab("Feats", (*feats,) or (Choice("None", about=f"{doer.name} has no feats {lacking}."),)),
        Tab("Spells", (*spells,) or (Choice("None", about=f"{doer.name} has no spells {lacking}."),)),
        *(improvising if "mp" in state.book.rules.point_meters else ()),
        Tab("Camp", (*_camp(state, doer),)) if camp else Tab("Other", (*_other(state, doer),)),
    ]


def _fits_camp(ability: Ability) -> bool:
    return ability.deed.aim != "foe"


def simply(name: str, command: c.Command, note: str = "") -> Choice:
    return Choice(name, lambda target: command, note=note)


def targets_for(state: State, doer: Creature, ability: Ability) -> tuple[str, ...]:
    """The possible targets, left to right as they stand on the stage."""
    meant = {each.id for each in natural_targets(state, doer, ability) or [doer]}
    found = [each for each in state.creatures.values() if each.id in meant]
    if state.ground:
        found += [*natural_targets(state, doer, doer.sheet.single)] if ability.deed.teleports else []
        return tuple(each.id for each in sorted(found, key=lambda each: each.at))
    return tuple(
        each.id for each in sorted(found, key=lambda each: (each.rank == "front") != bool(each.side))
    )


def deed_choice(
    state: State, doer: Creature, name: str, ability: Ability, make: Callable[..., c.Command]
) -> Choice:
    targets = targets_for(state, doer, ability)
    if not state.ground:
        return Choice(name, make, targets)
    return Choice(
        name,
        with_the_way(state, doer, ability, make),
        targets,
        points="may" if takes_a_point(ability) else "",
    )


def by_hand(doer: Creature) -> Choice:
    within = tuple(Choice(gait, going(doer, gait), points="only") for gait in GAITS)
    about = "Move by hand. ← → or a click picks the place, + and − the height, and ↑ ↓ the pace."
    return Choice("Move", about=about, within=within)


def rest_of_the_turn(state: State, doer: Creature) -> Choice:
    """What is left on the line once the action is taken."""
    swift = [
        _ability(state, doer, each)
        for each in doer.sheet.abilities.values()
        if each.deed.swift and try_quote(state, doer, each)
    ]
    return Choice(
        "", within=(simply("End turn", c.End()), *([by_hand(doer)] if move_left(doer) else []), *swift)
    )


def _ability(state: State, doer: Creature, ability: Ability) -> Choice:
    make = partial(c.Cast if ability.casting else c.Use, ability.id)
    return deed_choice(state, doer, ability.name, ability, make)


def _mage_strike(state: State, doer: Creature) -> Choice:
    targets = targets_for(state, doer, doer.sheet.single)
    within = tuple(
        Choice(
            f"Mage Strike, {ap} {energy}" if ap else "Mage Strike, bare",
            partial(c.MageStrike, ap=ap, energy=energy),
            targets,
        )
        for ap in range(highest_spell_level(doer), -1, -1)
        for energy in state.book.rules.mage_strike_energies[: None if ap else 1]
    )
    about = (
        "A swift extra melee attack that ignores damage reduction. AP put into it adds accuracy and energy."
    )
    return Choice("Mage Strike", note=f"power {doer.mythic_power}", about=about, within=within)


def _improvised(state: State, doer: Creature, recent: Recipe | None) -> Iterator[Choice]:
    if not doer.sheet.improvises:
        why = "has no class" if state.book.rules.improvised else "plays at a table with no improvised magic"
        yield Choice("None", about=f"{doer.name} {why}.")
        return
    about = "Enter opens the composer. There you build magic from parts, or say it in your own words."
    yield Choice("Compose…", about=about, opens="composer")
    favourites = doer.learning.favourites
    for id, (name, recipe) in favourites.items():
        yield deed_choice(state, doer, name, compose(state.book, doer, recipe), partial(c.Use, id))
    kept = [recipe for _, recipe in favourites.values()]
    for recipe in dict.fromkeys([*filter(None, [recent]), *instincts_of(doer.sheet)]):
        ability = compose(state.book, doer, recipe)
        if recipe not in kept and (state.phase != "camp" or _fits_camp(ability)):
            area = ability.deed.area
            name = ability.name + ("" if area == "one" else ", area" if state.ground else f", {area}")
            yield deed_choice(state, doer, name, ability, partial(c.Compose, recipe))


def _belongings(state: State, doer: Creature) -> Iterator[Choice]:
    if not state.book.rules.anvil:
        yield simply("Eat", c.Eat(), f"{doer.rations} left")
    for crystal, held in zip(doer.sheet.crystals, doer.crystals, strict=True):
        name, note = crystal.name.lower(), f"{anima(held)}/{crystal.capacity}"
        yield simply(f"Draw on {name}", c.Draw(None, crystal.id), note)
        amounts = range(TENTHS, crystal.capacity * TENTHS + 1, TENTHS)
        within = tuple(simply(f"Charge {anima(ap)} AP", c.Charge(ap, crystal.id)) for ap in amounts)
        yield Choice(f"Charge {name}", note=note, about=crystal.text, within=within)
    holders: dict[str, list[str]] = {}
    for each in state.creatures.values():
        if each.status in PRESENT and (state.fighting or not each.side):
            for altered in each.alterations:
                holders.setdefault(altered.alteration.id, []).append(each.id)
    for id, targets in holders.items():
        yield Choice(
            f"Reverse {state.book.alterations[id].name.lower()}", partial(c.Reverse, id), (*targets,)
        )


def _other(state: State, doer: Creature) -> Iterator[Choice]:
    if state.ground:
        foes = targets_for(state, doer, doer.sheet.single)
        yield from (
            by_hand(doer),
            Choice("Move to", lambda id: c.Move(to=id), foes),
            Choice("Charge", c.ChargeAt, foes),
        )
        yield simply("End turn", c.End())
    yield simply("Guard", c.Guard(), "free")
    if doer.side:
        yield from (simply("Flee", c.Flee()), simply("Yield", c.Yield()), *_belongings(state, doer))
        return
    rules = state.book.rules
    if rules.parley or not rules.anvil:
        foes = tuple(foe.id for foe in state.listed(FOES) if foe.status == "up")
        yield Choice("Parley", c.Parley, foes, "free")
    if not rules.anvil:
        yield simply("Retreat", c.Retreat(), "FREE" if retreat_is_free(state) else "")
    yield simply("Flee", c.Flee(), "costly")
    yield from _belongings(state, doer)


def _camp(state: State, doer: Creature) -> Iterator[Choice]:
    sheet, site = doer.sheet, state.site
    about = (
        "Walk with the arrow keys, or click on the map. The brighter the land, the more anima a rest refills."
    )
    yield Choice("Move camp", about=about, opens="map")
    yield simply("Rest", c.Rest(), f"refills {site.share:.0%}")
    if leg := state.next_leg:
        yield simply(f"Go on: {leg.name}", c.Onward())
    if state.scenario.legs[state.leg].enemies:
        yield simply("Fight it again" if state.outcome == "victory" else "Face them again", c.Fight())
    if sheet.ap:
        yield simply("Meditate", c.Meditate())
    yield from at_the_fire(state, doer)
    yield Choice("Choose another fight", about="Leave this party at its fire.", opens="leave")


def at_the_fire(state: State, doer: Creature) -> Iterator[Choice]:
    sheet, site = doer.sheet, state.site
    if sheet.profile.spells or sheet.memory:
        about = "Choose spells against Memory, and see each one's burn and its progress to second nature."
        yield Choice("Choose spells…" if sheet.memory else "See spells…", about=about, opens="memory")
    if not doer.casting_record.refreshed:
        yield simply("Refresh from the book", c.Refresh())
    if sheet.profile.spells and any(each.kind == "well" and each.reaches(site.at) for each in site.sources):
        within = tuple(
            simply(f"Vigil: {sheet.abilities[id].name}", c.Vigil(id)) for id in sheet.profile.spells
        )
        yield Choice("Keep a vigil", about="A night awake at a well attunes one spell.", within=within)
    if (number := lantern_at_hand(state)) is not None:
        yield simply(f"{'Set down' if site.sources[number].carried else 'Take up'} the lantern", c.Carry())
    if any(hero.has("unconscious") for hero in state.heroes):
        yield simply("Wait an hour", c.Wait())
    yield from _belongings(state, doer)


def first_target(state: State, doer: Creature, choice: Choice, last: str | None) -> str:
    """The last target if it will do, or else the best one."""
    if choice.make is None or not choice.targets:
        return doer.id
    workable = [id for id in choice.targets if not refusal_of(state, choice.make(id))]
    if state.ground:
        workable.sort(key=lambda id: distance(doer, state.creatures[id]))
        now = [id for id in workable if not isinstance(choice.make(id), c.Move)]
        return (
            last
            if last and last in (now or workable)
            else _best_on_the_line(state, doer, choice, now or workable[:1])
        )
    if last in workable:
        return last
    ability = ability_of(state, doer, choice.make(workable[0])) if workable else None
    if ability and (aim := best_aim(state, doer, ability, [state.creatures[id] for id in workable])):
        return aim[1].id
    return (workable or choice.targets)[0]


def _best_on_the_line(state: State, doer: Creature, choice: Choice, workable: list[str]) -> str:
    def value(id: str) -> float:
        assert choice.make
        command = choice.make(id)
        there, ability = as_it_would_stand(state, doer, command), ability_of(state, doer, command)
        caught = covered(state, there, ability, target_of(state, there, command)) if ability else []
        return sum(worth(state, there, ability, each) for each in caught if ability) * (
            1 if there is doer else 0.7
        )

    return max(workable, key=value) if workable else choice.targets[0]


def tag_of(state: State, doer: Creature, choice: Choice) -> tuple[str, Look]:
    """A few letters on the price, and whether it can be chosen."""
    if choice.make is None:
        return choice.note + (
            " ›" if choice.within else ""
        ), "fine" if choice.within or choice.opens else "closed"
    if choice.points == "only":
        feet = reach_by(doer, choice.make(doer.id))
        return (f"{feet} ft", "fine") if feet else ("no", "closed")
    commands = [choice.make(id) for id in choice.targets] if state.ground and choice.targets else None
    if (
        commands
        and choice.name != "Move to"
        and all(isinstance(each, c.Move) or refusal_of(state, each) for each in commands)
    ):
        return (
            ("too far", "closed") if any(isinstance(each, c.Move) for each in commands) else ("no", "closed")
        )
    tried = (
        sorted(commands, key=lambda each: isinstance(each, c.Move))
        if commands
        else map(choice.make, choice.targets or (doer.id,))
    )
    command = next((each for each in tried if not refusal_of(state, each)), None)
    if command is None:
        return "no", "closed"
    price = price_of(state, doer, command)
    chance = _chance_tag(state, doer, choice, command)
    if price is None:
        return chance or choice.note, "fine"
    if price.overcast:
        return "DEADLY" if price.death_dc else "OVERCAST", "risky"
    tag = price_tag(price).replace(" + ", "+")
    risky = price.hp or price.will_dc
    return f"{chance} {tag}{'!' if risky else ''}".strip(), "risky" if risky else "fine"


def _chance_tag(state: State, doer: Creature, choice: Choice, sound: c.Command) -> str:
    """For a choice with a check: the chance of the whole of it, on the target that it is first aimed at."""
    assert choice.make
    if not isinstance(sound, c.Parley):
        ability = ability_of(state, doer, sound)
        if not ability or works_chance(state, as_it_would_stand(state, doer, sound), ability) == 1:
            return ""
    target = first_target(state, doer, choice, None)
    if isinstance(command := choice.make(target), c.Parley):
        return percent(parley_chance(state, doer, state.creatures[target]))
    if refusal_of(state, command) or not (ability := ability_of(state, doer, command)):
        return ""
    figures = preview_for(state, doer, command)
    wholes = [whole_chance(figures.works, seen, ability) for seen in figures.targets.values()]
    return percent(max(wholes, default=figures.works))
