"""Making and breaking camp, and what time there gives back (V7, A10, L2, L3, L5, L6, M3)."""

from attrs import evolve

from engine.commands import Camp, Carry, Goto, Meditate, Rest, Wait
from engine.errors import Refusal
from engine.events import Camped, Carried, Log, Rested, Stirred, Stored, Travelled, Waited
from engine.model.creature import FRESH, PARTY, UNHARMED, ActiveCondition, CastingRecord, Creature, Fate
from engine.model.state import State
from engine.rules.creatures.conditions import has_role, remove_conditions, set_fatigue
from engine.rules.creatures.health import fall, restore, stabilise
from engine.rules.creatures.lasting_harm import recover_overnight, settle_body
from engine.rules.creatures.targeting import PRESENT
from engine.rules.creatures.triggers import renew
from engine.rules.deeds.landing import run_afflictions
from engine.schema.conditions import FATIGUE
from engine.schema.fields import TENTHS, Tenths
from engine.sheets.spawning import spells_on

FARTHEST = 100_000
QUICK, MAX_SAVES = ("round", "minute"), 20
"""The afflictions that run their course as camp is made, and the most saves that one of them calls for."""
LONG_ROUNDS = 100
"""A printed duration with this many rounds left outlasts the fight, until hours pass."""


def make_camp(state: State, command: Camp, log: Log) -> None:
    """The dying are tended, and what only lasts rounds is over."""
    state.phase, state.swift_spent, state.ground = "camp", False, None
    log.append(Camped())
    for late in (each for each in state.waiting if not each.side):
        state.admit(late.copy())
    state.waiting = ()
    for creature in state.sides[0]:
        if creature.summoned and creature.status in PRESENT:
            creature.status = "gone"
        if creature.status == "up" and has_role(creature, "ferocious"):
            fall(state, creature, None, "wounds", log)
        if creature.dying:
            stabilise(creature, log)
        remove_conditions(creature, _ends_with_the_fight, [])
        creature.notes = tuple(each for each in creature.notes if (each.rounds or LONG_ROUNDS) >= LONG_ROUNDS)
        creature.grip = None
        while any(each.affliction.every in QUICK for each in creature.afflictions):
            # One that has no end of its own is tended until it has.
            creature.afflictions = tuple(
                evolve(each, left=each.left or MAX_SAVES) if each.affliction.every in QUICK else each
                for each in creature.afflictions
            )
            run_afflictions(state, creature, QUICK, log)
        _recover(state, creature, log)
        creature.guarding = creature.reacted = False
        creature.omen, creature.recharging = None, ()
        creature.at = creature.height = creature.opportunities = creature.fleeing = 0
        creature.actions, creature.displaced, creature.clear = FRESH, False, False
    pick_active_hero(state)


def _ends_with_the_fight(active: ActiveCondition) -> bool:
    condition = active.condition
    if active.rounds:
        return not active.printed or active.rounds < LONG_ROUNDS
    return bool(
        active.shaken_by
        or active.upkeep
        or condition.personal
        or condition.held
        or condition.escapable
        or condition.healed
        or active.source in ("unready", "charging", "running")
    ) or (active.printed and not condition.boon and bool(active.each_turn))


def _recover(state: State, creature: Creature, log: Log) -> None:
    """After time has passed at camp, where nobody is left dying and no trigger waits."""
    settle_body(state, creature, Fate(None, "wounds"), log)
    if creature.dying:
        stabilise(creature, log)
    state.unsettled = ()


def pick_active_hero(state: State) -> None:
    """At camp somebody who is up holds the turn, if anybody is."""
    holder = state.creatures.get(state.active or "")
    if state.phase == "camp" and not (holder and holder.hero and holder.status == "up"):
        state.active = next((hero.id for hero in state.heroes if hero.status == "up"), None)


def goto(state: State, command: Goto, log: Log) -> None:
    if not (abs(command.x) <= FARTHEST and abs(command.y) <= FARTHEST):
        raise Refusal(f"The map ends {FARTHEST:,} miles out.")
    state.site = state.site.moved((command.x, command.y))
    log.append(Travelled(command.x, command.y, state.site.share))


def lantern_at_hand(state: State) -> int | None:
    site = state.site
    near = [
        (each.carried, number)
        for number, each in enumerate(site.sources)
        if each.kind == "lantern" and each.distance(site.at) <= state.book.rules.at_hand
    ]
    return min(near)[1] if near else None


def carry(state: State, command: Carry, log: Log) -> None:
    """Picks up a lantern that stands here, or else sets down one that is carried (L1)."""
    number, site = lantern_at_hand(state), state.site
    if number is None:
        raise Refusal("There is no lantern at hand.")
    lantern = evolve(site.sources[number], carried=not site.sources[number].carried, path=(site.at,))
    state.site = evolve(site, sources=(*site.sources[:number], lantern, *site.sources[number + 1 :]))
    log.append(Carried(lantern.name, lantern.carried))


def refill_share(state: State, caster: Creature) -> float:
    """A newcomer to this world refills poorly at first, and then better than a native (L6)."""
    rules, share = state.book.rules, state.site.share
    if caster.sheet.profile.newcomer:
        share *= (
            rules.newcomer_poor if caster.learning.rests < rules.newcomer_rests else rules.newcomer_settled
        )
    return min(1.0, share)


def _gain(share: float, held: Tenths, most: Tenths) -> Tenths:
    # The sliver keeps a share such as 1 - 0.9 from rounding down a whole tenth.
    return min(most - held, int(share * most + 1e-6))


def refill(state: State, caster: Creature) -> Tenths:
    """What a rest here would add to the main pool."""
    return _gain(refill_share(state, caster), caster.ap, caster.sheet.ap)


def _refill_pools(state: State, caster: Creature) -> None:
    share = refill_share(state, caster)
    caster.pools = tuple(
        held + _gain(share, held, pool.ap * TENTHS)
        for pool, held in zip(caster.sheet.pools, caster.pools, strict=True)
    )


def rest(state: State, command: Rest, log: Log) -> None:
    log.append(Rested(None, state.site.share))
    for creature in state.sides[0]:
        if creature.status in PRESENT:
            if creature.summoned:
                creature.status = "gone"
            else:
                _sleep(state, creature, log)
    hungry = [hero for hero in state.heroes if hero.status == "up" and not hero.rations]
    if hungry and state.site.vein >= state.book.rules.strong_vein:
        log.append(Stirred("growth"))
        for hero in hungry:
            hero.rations = 1
    state.day += 1
    pick_active_hero(state)


def _sleep(state: State, hero: Creature, log: Log) -> None:
    sheet = hero.sheet
    constant = [each.condition for each in spells_on(sheet, hero.id, constant_only=True)]
    remove_conditions(hero, lambda each: not each.condition.permanent and each.condition not in constant, log)
    hero.temp_hp, hero.notes = 0, tuple(each for each in hero.notes if not each.rounds)
    if hero.harm != UNHARMED or hero.afflictions or hero.hp_shift:
        recover_overnight(state, hero, log)
        run_afflictions(state, hero, ("hour", "day"), log)
        _recover(state, hero, log)
        if hero.status == "dead":
            return
    hp = sheet.hd if state.book.rules.anvil else hero.max_hp
    restore(hero, "rest", log, hp=hp, sp=sheet.sp, mp=sheet.mp, ap=refill(state, hero))
    _refill_pools(state, hero)
    renew(hero, "once-a-round", "once-a-fight", "once-a-day")
    hero.casting_record = CastingRecord(refreshed=hero.learning.has_book)
    hero.learning = evolve(hero.learning, rests=hero.learning.rests + 1)
    hero.mythic_power, hero.healed = sheet.mythic_power, False
    kept = []
    for crystal, held in zip(sheet.crystals, hero.crystals, strict=True):
        leaked = min(held, round(crystal.capacity * crystal.leak * TENTHS))
        kept.append(held - leaked)
        if leaked:
            log.append(Stored(hero.id, crystal.name, -leaked, leaked=True))
    hero.crystals = tuple(kept)


def meditate(state: State, hero: Creature, command: Meditate, log: Log) -> None:
    if not hero.sheet.ap and not hero.pools:
        raise Refusal(f"{hero.name} has no anima to refill.")
    if hero.fatigue:
        raise Refusal(f"{hero.name} is {FATIGUE[hero.fatigue - 1]}, and too tired to meditate deeply.")
    if hero.casting_record.meditated:
        raise Refusal(f"{hero.name} has meditated already since the last long rest.")
    log.append(Rested(hero.id, state.site.share))
    restore(hero, "meditation", log, ap=refill(state, hero))
    _refill_pools(state, hero)
    hero.casting_record = evolve(hero.casting_record, meditated=True)
    pass_hours(state, state.book.rules.meditation_hours, log)


def wait(state: State, command: Wait, log: Log) -> None:
    pass_hours(state, state.book.rules.waking_hours, log)


def pass_hours(state: State, hours: int, log: Log) -> None:
    log.append(Waited(hours))
    for hero in (each for each in state.listed(PARTY) if each.hero or each.status in PRESENT):
        remove_conditions(hero, lambda each: each.rounds is not None, log)
        hero.temp_hp, hero.notes = 0, tuple(each for each in hero.notes if not each.rounds)
        if hero.afflictions or hero.hp_shift:
            for _ in range(hours):
                run_afflictions(state, hero, ("hour",), log)
            _recover(state, hero, log)
        if hero.has("unconscious") and hours >= state.book.rules.waking_hours:
            set_fatigue(state, hero, FATIGUE.index("exhausted") + 1, log)
    pick_active_hero(state)
