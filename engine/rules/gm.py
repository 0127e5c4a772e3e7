"""The GM's own commands: whose turn it is, what the dice show, and what the meters read."""

from typing import Any

from attrs import evolve, fields_dict

from engine.commands import (
    Add,
    Adjust,
    Damage,
    Expend,
    Grant,
    Heal,
    Initiative,
    Put,
    Remove,
    Roll,
    SetCondition,
    SetKit,
    SetMeter,
    SetTemporaryHp,
    Turn,
)
from engine.dice import Dice
from engine.errors import Refusal, RuleError
from engine.events import Acted, Arrived, Log, Ruled, Studied, TurnBegan
from engine.model.creature import FOES, PARTY, ActiveCondition, Creature, Fate
from engine.model.sheet import Blow
from engine.model.situation import Situation
from engine.model.state import MAX_CREATURES, Leg, State
from engine.names import did_you_mean
from engine.rules.camp.day import engage
from engine.rules.camp.rest import pick_active_hero
from engine.rules.costs.anima import count_overcast, quote_spell, spend_anima
from engine.rules.costs.price import charge, pay_health_and_risks, quote_anyway
from engine.rules.creatures.checks import saves
from engine.rules.creatures.conditions import (
    add_condition,
    interrupt,
    loosen_holds,
    named,
    remove_conditions,
    set_fatigue,
)
from engine.rules.creatures.health import regain, restore, roll_dying_save, sink
from engine.rules.creatures.lasting_harm import settle_body
from engine.rules.creatures.targeting import PRESENT
from engine.rules.deeds.calculation import DamageRoll, effect_damage
from engine.rules.deeds.effects import bolster
from engine.rules.deeds.landing import deal_damage
from engine.rules.deeds.shoving import put
from engine.rules.fight.actions import known_spell
from engine.rules.fight.aftermath import settle
from engine.rules.fight.arrivals import roll_into_order
from engine.rules.fight.turns import begin_turn, end_turn, next_turn
from engine.rules.positions.line import no_room, take_places
from engine.schema import effects as fx
from engine.schema.conditions import FATIGUE
from engine.schema.fields import STEP, TENTHS
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.refresh import refresh_stats
from engine.sheets.spawning import hp_shift, spawn
from engine.sheets.spellcasting import unlisted_spell
from engine.sheets.weapons import qualities_named

MAX_FACES = 1000
GM_CAUSE = "the GM's word"


def present(state: State, name: str) -> Creature:
    creature = state.find(name)
    if creature.status not in PRESENT:
        raise Refusal(f"{creature.name} is {'dead' if creature.status == 'dead' else 'out of the fight'}.")
    return creature


def give_turn(state: State, command: Turn, log: Log) -> None:
    creature = present(state, command.name)
    if state.phase == "camp":
        if creature.side:
            raise Refusal(f"{creature.name} is not at the camp.")
        state.active = creature.id
        if creature.dying:
            roll_dying_save(state, creature, log)
            settle(state, log)
        return
    if creature.id in state.delaying and state.active:
        # It takes its place before whoever was about to act, and its turn has begun already.
        order = [id for id in state.order if id != creature.id]
        order.insert(order.index(state.active), creature.id)
        state.delaying = tuple(id for id in state.delaying if id != creature.id)
        if (count := dict(state.counts).get(state.active)) is not None:
            state.counts = (*(each for each in state.counts if each[0] != creature.id), (creature.id, count))
        state.begun += (state.active,)
        state.order, state.place, state.active = tuple(order), order.index(creature.id), creature.id
        state.swift_spent = False
        log.append(TurnBegan(creature.id))
        carry_on(state, log)
        return
    state.place, state.begun = state.order.index(creature.id), ()
    if not begin_turn(state, creature, log):
        next_turn(state, log)


def load_dice(state: State, command: Roll, log: Log) -> None:
    creature = state.find(command.name)
    if not command.faces or not all(1 <= face <= 20 for face in command.faces):
        raise Refusal("A d20 shows 1 to 20.")
    if len(creature.faces) + len(command.faces) > MAX_FACES:
        raise Refusal(f"At most {MAX_FACES:,} dice can wait for one creature.")
    creature.faces += command.faces
    log.append(Ruled(creature.id, "next d20", " ".join(map(str, command.faces))))


def set_meter(state: State, command: SetMeter, log: Log) -> None:
    creature, meter = state.find(command.name), command.meter
    if creature.fate and creature.fate.death_effect:
        raise Refusal(f"{creature.name} died of a death effect, which nothing undoes.")
    if meter != "hp" or creature.status == "gone":
        present(state, command.name)
    unit = TENTHS if meter == "ap" else 1
    most = creature.meter(meter)[1]
    least = -creature.score("con") if meter == "hp" and state.book.rules.anvil else 0
    if not least <= command.value * unit <= most + 1e-6:
        raise Refusal(f"{creature.name}'s {meter.upper()} runs from {least} to {most / unit:g}.")
    value = round(command.value * unit)
    if abs(value - command.value * unit) > 1e-6:
        raise Refusal("AP is kept in tenths." if meter == "ap" else f"{meter.upper()} is a whole number.")
    log.append(Ruled(creature.id, meter.upper(), f"{command.value:g}"))
    was = creature.hit_points
    if meter != "hp" or (was > 0 and value > 0):
        setattr(creature, meter, value)
    elif value > was and (creature.status != "dead" or value > 0):
        regain(creature, value - was, log)
    elif value < was and creature.status != "dead":
        sink(state, creature, was - value, None, GM_CAUSE, log)
    if meter == "hp" and 0 < value < was:
        state.queue("hurt", creature)
    carry_on(state, log)


def set_temporary_hp(state: State, command: SetTemporaryHp, log: Log) -> None:
    bolster(present(state, command.name), command.amount, log)


def damage(state: State, command: Damage, log: Log) -> None:
    """Damage with a type meets resistance and DR. A weapon's type or material is a type too."""
    creature, type = present(state, command.name), command.type
    now, dice = Situation(state, creature, GM_CAUSE), Dice(flat=command.amount)
    energy = type if type in state.book.damage_types else None
    if type and not energy:
        if not (qualities := qualities_named(type, state.book.rules)):
            raise Refusal(f'There is no damage type "{type}".{did_you_mean(type, state.book.damage_types)}')
        now.blow = Blow(name=type, bonus=0, dice=dice, melee=False, qualities=qualities)
    saved = command.saved
    if saved is None and command.dc is not None:
        saved = saves(state, creature, "ref", command.dc, "save", log)
    now.save = None if saved is None else "ref"
    effect = fx.Damage(dice=dice, type=energy or "physical", half=True, pierce=not type)
    if type or now.save:
        roll = effect_damage(now, effect, creature, halved=bool(saved))
    else:
        roll = DamageRoll(dice, "physical")
    deal_damage(now, roll, command.amount, creature, log)
    carry_on(state, log)


def heal(state: State, command: Heal, log: Log) -> None:
    creature = present(state, command.name)
    restore(creature, GM_CAUSE, log, hp=command.amount)
    remove_conditions(creature, lambda each: each.condition.healed, log)
    carry_on(state, log)


def set_initiative(state: State, command: Initiative, log: Log) -> None:
    """Whoever holds the turn keeps it. One who joined with no count stays beside the next who has one."""
    creature, counts = present(state, command.name), dict(state.counts)
    holder, count = state.order[state.place], min(counts.values(), default=0)
    for id in reversed(state.order):
        count = counts.setdefault(id, count)
    counts[creature.id] = command.count
    state.order = tuple(sorted(state.order, key=lambda id: -counts[id]))
    state.counts, state.place = tuple(counts.items()), state.order.index(holder)
    log.append(Ruled(creature.id, "initiative", str(command.count)))


def expend(state: State, command: Expend, log: Log) -> None:
    """Pays for a spell with all of section A, and does nothing else."""
    creature, rules = present(state, command.name), state.book.rules
    if creature.status != "up":
        raise Refusal(f"{creature.name} is down, and can cast nothing.")
    spell = creature.sheet.abilities.get(command.spell or "")
    if not (spell and spell.fuel == "ap" and spell.casting and spell.casting.level == command.level):
        spell = unlisted_spell(
            creature.sheet, command.spell or "", command.level, rules, anyway=state.tracked
        )
    price = (
        quote_anyway(state, creature, spell, log) if state.tracked else quote_spell(state, creature, spell)
    )
    log.append(Acted(creature.id, spell.id, spell.name, creature.id, "ap", price))
    if command.spell:
        charge(state, creature, spell, price, log)
    else:
        spend_anima(creature, price)
        count_overcast(creature, price)
    pay_health_and_risks(state, creature, price, log)
    carry_on(state, log)


def set_condition(state: State, command: SetCondition, log: Log) -> None:
    creature, conditions = present(state, command.name), state.book.conditions
    if command.condition not in conditions:
        raise Refusal(
            f'There is no condition "{command.condition}".{did_you_mean(command.condition, conditions)}'
        )
    condition = conditions[command.condition]
    if not command.on:
        remove_conditions(creature, named(condition.id), log)
    elif condition.id in FATIGUE:
        set_fatigue(state, creature, FATIGUE.index(condition.id) + 1, log)
    else:
        rounds, dc = command.rounds or condition.rounds, state.book.rules.shake_dc
        # At a Pathfinder table a condition with no time given stays until the GM ends it.
        printed = bool(command.rounds) or state.book.rules.anvil
        active = ActiveCondition(condition, command.rounds if printed else rounds, dc, creature.id, printed)
        add_condition(state, creature, active, log)
    loosen_holds(state, log)
    settle_body(state, creature, Fate(None, GM_CAUSE), log)
    carry_on(state, log)


def carry_on(state: State, log: Log) -> None:
    """A ruling may have ended the fight, or the turn of whoever held it."""
    settle(state, log)
    holder = state.creatures.get(state.active or "")
    if state.phase == "turn" and holder and not holder.able and not state.tracked:
        end_turn(state, holder, log)


def set_kit(state: State, command: SetKit, log: Log) -> None:
    creature = present(state, command.name)
    if command.kit == "book":
        creature.learning = evolve(creature.learning, has_book=command.on)
    else:
        creature.learning = evolve(creature.learning, has_pouch=command.on)
    log.append(Ruled(creature.id, command.kit, "at hand" if command.on else "lost"))


def grant(state: State, command: Grant, log: Log) -> None:
    creature = present(state, command.name)
    spell, learning = known_spell(creature, command.spell), creature.learning
    if command.gift == "attuned":
        creature.learning = evolve(learning, attuned=learning.attuned | {spell.id})
    else:
        creature.learning = evolve(learning, second_nature=learning.second_nature | {spell.id})
    log.append(Studied(creature.id, command.gift, spell.name))


def add(state: State, command: Add, log: Log) -> None:
    book = state.book
    entries = {**book.enemies, **book.heroes} if command.to_party else {**book.heroes, **book.enemies}
    if command.hp is None and command.entry not in entries:
        raise Refusal(f'There is no enemy or hero "{command.entry}".{did_you_mean(command.entry, entries)}')
    profile = entries.get(command.entry) or Profile(name=command.entry.replace("-", " ").title())
    profile = evolve(
        profile, hp=command.hp or profile.hp, ac=profile.ac if command.ac is None else command.ac
    )
    if not state.fighting and not command.to_party and not state.tracked:
        raise Refusal("Enemies can join only a fight.")
    if not 1 <= command.count <= MAX_CREATURES - len(state.creatures):
        raise Refusal(f"Add one or more, up to {MAX_CREATURES} creatures in all.")
    try:
        sheet = build_sheet(profile, book)
        pattern = evolve(spawn(sheet, FOES, (), book), unseen=command.unseen)
    except RuleError as error:
        raise Refusal(f"{command.entry}: {error}.") from None
    if not state.fighting and not command.to_party:
        engage(state, Leg(name=pattern.name, at=state.site.at, enemies=(pattern,) * command.count), log)
        return
    for _ in range(command.count):
        creature = spawn(sheet, PARTY if command.to_party else FOES, state.creatures, book)
        creature.unseen = command.unseen
        if state.ground:
            take_places(state, [creature])
        state.admit(creature)
        if state.tracked and state.fighting:
            roll_into_order(state, creature)
        log.append(Arrived(creature.id, creature.name, creature.id))
    pick_active_hero(state)


def put_at(state: State, command: Put, log: Log) -> None:
    creature, ground = present(state, command.name), state.ground
    if not ground:
        raise Refusal("This fight is in ranks. To change a rank, write: adjust NAME rank front|back")
    if command.at % STEP or command.height % STEP:
        raise Refusal(f"The line goes in steps of {STEP} feet.")
    if ground.ceiling is not None and command.height > ground.ceiling:
        raise Refusal(f"The ceiling is {ground.ceiling} ft up.")
    if reason := no_room(state, creature, command.at, command.height):
        raise Refusal(reason)
    put(creature, command.at, command.height, "shift", log)
    carry_on(state, log)


def remove(state: State, command: Remove, log: Log) -> None:
    """It leaves without dying, so nothing fires. One of a later wave never comes."""
    if command.name not in state.creatures and any(each.id == command.name for each in state.waiting):
        state.waiting = tuple(each for each in state.waiting if each.id != command.name)
        log.append(Ruled(command.name, "part", "over"))
        carry_on(state, log)
        return
    creature = present(state, command.name)
    if creature.hero and not any(each is not creature and each.status == "up" for each in state.heroes):
        raise Refusal(f"{creature.name} is the last hero standing.")
    interrupt(state, creature, log)
    creature.status, creature.fate, creature.dying = "gone", Fate(None, "removed"), False
    log.append(Ruled(creature.id, "part", "over"))
    carry_on(state, log)
    pick_active_hero(state)


def adjust(state: State, command: Adjust, log: Log) -> None:
    """A new sheet. Each meter keeps its share of the maximum."""
    creature = present(state, command.name)
    was = creature.sheet
    try:
        sheet = build_sheet(
            _adjusted(
                was.profile,
                command.field,
                command.value,
                was.single.blows[0].bonus - was.training.might.attack,
            ),
            state.book,
        )
    except RuleError as error:
        raise Refusal(f"{creature.name}: {error}.") from None
    for meter in "hp", "sp", "mp", "ap":
        held, old, new = getattr(creature, meter), getattr(was, meter), getattr(sheet, meter)
        setattr(creature, meter, max(min(1, held, new), round(new * held / old)) if old else new)
    creature.sheet, creature.hp_shift = sheet, 0
    if command.field == "rank":
        creature.rank = sheet.profile.rank
    refresh_stats(creature)
    creature.hp_shift = hp_shift(creature)
    creature.hp = min(creature.hp, creature.max_hp)
    name = fields_dict(Profile)[command.field].metadata.get("key", command.field)
    log.append(Ruled(creature.id, name, str(command.value)))


def _adjusted(profile: Profile, field: str, value: Any, first_bonus: int) -> Profile:
    changes: dict[str, Any] = {field: value}
    if field == "attack":
        # A full attack keeps its spread, and its first blow takes the bonus.
        changes["attacks"] = tuple(
            line if line.bonus is None else evolve(line, bonus=line.bonus + value - first_bonus)
            for line in profile.attacks
        )
    elif field == "damage":
        changes["attacks"] = tuple(evolve(line, damage=value) for line in profile.attacks)
    elif field == "level":
        changes |= {"stamina_points": None, "magic_points": None}
    elif field == "hp":
        changes["hp"] = max(1, round(value / profile.might))
    return evolve(profile, **changes)
