"""Combat manoeuvres, taking hold, and escaping (P5, P7)."""

from engine.events import Log, Purpose, Rolled
from engine.model.creature import ActiveCondition, Creature
from engine.model.situation import Situation
from engine.rules.creatures.checks import check_bonus, check_chance, d20, passes, save_chance
from engine.rules.creatures.conditions import add_condition, let_go, loosen_holds, remove_conditions
from engine.rules.creatures.modifiers import added, amount_of
from engine.rules.deeds.calculation import lost_dexterity
from engine.rules.deeds.shoving import draw_in
from engine.rules.positions.questions import flanks
from engine.rules.positions.sight import CHARGING, FLANKING
from engine.schema.effects import Check, Hold

GRAPPLED_CASTING_DC = 10
"""Plus the holder's CMB and the spell's level."""


def cmb_of(creature: Creature) -> int:
    """With its conditions, and before what the situation adds."""
    now, usual = creature.stats, creature.sheet.stats
    return now.rare.get("cmb", 0) + now.strength // 2 + now.attack - usual.attack


def cmd_of(creature: Creature) -> int:
    """Likewise. It is 0 for one who can't act for itself."""
    now = creature.stats
    if creature.status != "up" or "dexterity" in now.stops:
        return 0
    return now.rare.get("cmd", 0) + now.ac - creature.sheet.stats.ac + now.strength // 2 + now.dexterity // 2


def manoeuvre_roll(now: Situation, check: Check, target: Creature) -> tuple[int, int]:
    """The CMB and the CMD."""
    doer = now.doer
    now.tags = (*now.tags, *check.tags, check.manoeuvre or "")
    bonus = check.cmb
    if bonus is None:
        bonus = cmb_of(doer) + added("cmb", doer, target, now) + added("attack", doer, target, now)
        bonus += now.ability.penalty if now.ability else 0
        bonus += FLANKING * flanks(now.state, doer, target) + CHARGING * (doer.actions.doing == "charge")
    if cmd := cmd_of(target):
        cmd += added("cmd", target, doer, now) - lost_dexterity(now, target)
    return bonus + check.bonus, cmd


def manoeuvre_chance(now: Situation, check: Check, target: Creature) -> float:
    bonus, cmd = manoeuvre_roll(now, check, target)
    return save_chance(bonus, cmd) if cmd else 1.0


def manoeuvres(
    now: Situation, check: Check, target: Creature, log: Log, purpose: Purpose = "manoeuvre"
) -> bool:
    bonus, cmd = manoeuvre_roll(now, check, target)
    if not cmd:
        return True
    face = d20(now.state, now.doer)
    success = face == 20 or (face != 1 and face + bonus >= cmd)
    log.append(Rolled(now.doer.id, purpose, check.manoeuvre or "", face, bonus, cmd, success))
    return success


def take_hold(now: Situation, effect: Hold, target: Creature, log: Log) -> None:
    state, doer, conditions = now.state, now.doer, now.state.book.conditions
    if not any(each.source == doer.id and each.grip for each in target.conditions):
        let_go(state, doer, log)  # one hold at a time
    dc = GRAPPLED_CASTING_DC + amount_of("cmb", doer, target, now)
    held = ActiveCondition(
        conditions[effect.condition],
        None,
        now.dc,
        doer.id,
        True,
        charges=dc,
        grip="latched" if effect.lasting else "held",
    )
    add_condition(state, target, held, log)
    if effect.holder:
        add_condition(
            state,
            doer,
            ActiveCondition(conditions[effect.holder], None, now.dc, doer.id, True, grip="holder"),
            log,
        )
    doer.grip = "fresh"
    if state.ground:
        draw_in(state, doer, target, log)


def binding(creature: Creature) -> ActiveCondition | None:
    """The worst of the conditions that it could escape from."""
    found = [each for each in creature.conditions if each.condition.escapable and each.grip != "holder"]
    return max(found, key=lambda each: each.condition.worth, default=None)


_ESCAPE = Check(manoeuvre="grapple", tags=("escape",), effects=())


def _holder(now: Situation, bond: ActiveCondition) -> Creature | None:
    holder = now.state.creatures.get(bond.source)
    return holder if holder and bond.printed and bond.condition.held and holder.id != now.doer.id else None


def _wriggling(creature: Creature) -> tuple[int, str]:
    return max((check_bonus(creature, "str"), "str"), (check_bonus(creature, "dex"), "dex"))


def escape_chance(now: Situation) -> float:
    if (bond := binding(now.doer)) is None:
        return 0.0
    if holder := _holder(now, bond):
        return manoeuvre_chance(now, _ESCAPE, holder)
    return check_chance(_wriggling(now.doer)[0], bond.dc)


def escape(now: Situation, log: Log) -> None:
    """From a creature by a manoeuvre against its CMD, and from anything else by a STR or DEX check."""
    state, doer = now.state, now.doer
    if (bond := binding(doer)) is None:
        return
    bonus, attribute = _wriggling(doer)
    if holder := _holder(now, bond):
        free = manoeuvres(now, _ESCAPE, holder, log, "escape")
    else:
        free = passes(state, doer, attribute, bonus, bond.dc, "escape", log)
    if free:
        remove_conditions(
            doer, lambda each: each.source == bond.source and (each is bond or each.condition.held), log
        )
        loosen_holds(state, log)
