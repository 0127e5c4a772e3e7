"""Every way that a deed can go against one target, with its chance. Previews and tactics both read this.

It follows `engine/rules/deeds/resolve.py` step by step, with the same numbers and tests, and branches where
that rolls. HP, ranks and the doer's conditions are taken as they stand when the deed begins.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from engine import dice
from engine.model.creature import ActiveAlteration, ActiveCondition, Creature
from engine.model.sheet import Ability, Blow, FittedTrigger, Payload
from engine.model.situation import Situation
from engine.model.state import Chain, State
from engine.rules.creatures.checks import chance_to_save, check_chance, save_chance
from engine.rules.creatures.conditions import immune_to
from engine.rules.creatures.health import to_fell
from engine.rules.creatures.modifiers import amount_of
from engine.rules.creatures.triggers import extended, is_due, recipients, situation_of
from engine.rules.deeds import calculation
from engine.rules.deeds.calculation import DamageRoll
from engine.rules.deeds.effects import is_cured, is_immune, marks_after
from engine.rules.deeds.manoeuvres import manoeuvre_chance
from engine.schema import effects as fx
from engine.schema.conditions import Alteration, Condition
from engine.schema.features import Moment
from engine.sheets.refresh import refresh_stats

Spread = Mapping[int, float]
"""The chance of each total of damage."""
Mode = Literal["spread", "mean", "least", "most"]
"""`least` and `most` suppose that every attack hits, with no critical, and that every save fails."""

BY_THE_DOER: tuple[Moment, ...] = ("hit", "miss", "wounds", "grapples")
MAX_STATES = 24
"""Of the target, in one deed. Past that, further conditions no longer change what follows them."""
MAX_FIRINGS = 5000


class Branch(NamedTuple):
    """All that earlier rolls can have changed for later ones, besides the damage so far."""

    held: tuple[Condition | Alteration, ...]
    marks: frozenset[str]
    extra: int
    fired: frozenset[FittedTrigger] = frozenset()
    hits: tuple[str, ...] = ()
    dr: int | None = None

    def dealt(self, dr: int | None, extra: int) -> "Branch":
        """With what is left of the target's DR and of the extra damage."""
        if dr == self.dr and extra == self.extra:
            return self
        return Branch(self.held, self.marks, extra, self.fired, self.hits, dr)


Paths = list[tuple[Branch, Spread]]


class Outcomes:
    """Counts are expected numbers of times, which for anything that happens once is its chance."""

    def __init__(self, state: State, doer: Creature, target: Creature, mode: Mode) -> None:
        self.state, self.doer, self.target, self.mode = state, doer, target, mode
        self.certain = mode in ("least", "most")
        self.damage = 0.0
        """The mean, with no regard to how much HP the target has."""
        self.hits: list[float] = []
        """The chance of each attack roll."""
        self.landed: defaultdict[fx.Effect, float] = defaultdict(float)
        self.fired: defaultdict[tuple[str, FittedTrigger], float] = defaultdict(float)
        """By bearer and trigger."""
        self.on_doer: defaultdict[Payload, float] = defaultdict(float)
        """What triggers send back."""
        self.met_immunity = False
        self.stake = to_fell(state, target)
        """The damage that would fell the target."""
        held: list[Condition | Alteration] = [each.condition for each in target.conditions]
        if target.alterations:
            held += [each.alteration for each in target.alterations]
        self._start = Branch(tuple(held), target.marks, 0)
        self._targets = {self._start[:2]: target}
        self._levels: dict[Condition | Alteration, int] = {}
        """The caster levels of the conditions that the deed gives."""
        self._paths: Paths = []
        self._chain: Chain | None = None
        self._firings = 0

    @property
    def spread(self) -> Spread:
        """In `spread` mode. Everything at or past the `stake` is counted as that."""
        return _sum(spread for _, spread in self._paths)

    def of_deed(self, ability: Ability, hp_paid: int = 0) -> "Outcomes":
        ability = calculation.as_cast(self.doer, ability)
        now = Situation(self.state, self.doer, ability.name, ability, hp_paid)
        paths: Paths = [(self._start.dealt(None, calculation.extra_damage(now, self.target)), {0: 1.0})]
        dc = 0 if self.certain else calculation.sanctuary_dc(now, self.target)
        dares = chance_to_save(self.doer, "will", dc, Situation(self.state, self.doer)) if dc else 1.0
        if len(ability.blows) > 1 and ability.casting and not self.certain:
            dares, now.resisted = dares * resistance_chance(now, self.target), False
        paths, balked = _share(paths, dares), _share(paths, 1 - dares)
        if not ability.blows:
            paths = self._deed_payload(now, ability, paths, 1)
        doer, now.first = self.doer, ability.full
        for blow in calculation.blows_of(doer, ability):
            self.hits.append(0.0)
            now.begin_attack(blow)
            paths = _merged([after for path in paths for after in self._attack(now, ability, blow, *path)])
            if any(each.fragile for each in self.doer.conditions):
                now.doer = self.doer = doer.copy()
                self.doer.conditions = tuple(each for each in doer.conditions if not each.fragile)
                refresh_stats(self.doer)
        self.doer, self._paths = doer, paths + balked
        return self

    def of_payload(self, payload: Payload) -> "Outcomes":
        self._paths = self._land(Situation(self.state, self.doer), payload, [(self._start, {0: 1.0})])
        return self

    def _enter(self, now: Situation, branch: Branch) -> Creature:
        """Puts the situation on a branch, and gives the target as it is there."""
        now.hits, now.dr, now.extra = branch.hits, branch.dr, branch.extra
        if (target := self._targets.get(key := branch[:2])) is None:
            target = self._targets[key] = self.target.copy()
            conditions = [each for each in branch.held if isinstance(each, Condition)]
            alterations = [each for each in branch.held if isinstance(each, Alteration)]
            had = {each.condition: each for each in self.target.conditions}
            target.conditions = tuple(
                had.get(each) or ActiveCondition(each, None, 0, self.doer.id, level=self._levels.get(each, 0))
                for each in conditions
            )
            target.alterations = tuple(ActiveAlteration(each, 0) for each in alterations)
            target.marks = branch.marks
            refresh_stats(target)
        return target

    def _attack(self, now: Situation, ability: Ability, blow: Blow, branch: Branch, spread: Spread) -> Paths:
        now.critical, now.damage, now.tags = False, "", ability.deed.tags
        hit, critical = (1.0, 0.0) if self.certain else hit_chances(now, blow, self._enter(now, branch))
        self.hits[-1] += hit * sum(spread.values())
        found = self._fire("miss", now, _share([(branch, spread)], 1 - hit))
        if "dodges" in self.target.stats.triggers:
            found = self._fire("dodges", now, found)
        if "hits so far" in self.doer.stats.facts or "hits so far" in self.target.stats.facts:
            branch = branch._replace(hits=tuple(sorted((*branch.hits, blow.name))))
        for chance, now.critical in (hit - critical, False), (critical, True):
            paths, times = _share([(branch, spread)], chance), blow.multiplier if now.critical else 1
            now.tags, now.dc = ability.deed.tags, self.state.book.rules.shake_dc
            if blow.wounds and paths:
                roll = calculation.weapon_damage(now, blow, self._enter(now, branch), times)
                paths = self._deal(now, roll, *paths[0])
            paths = self._fire("hit", now, paths, blow.riders)
            paths = self._deed_payload(now, ability, paths, calculation.payload_times(ability, blow, times))
            found += self._fire("struck", now, paths)
        return [(each.dealt(None, each.extra), spread) for each, spread in found]

    def _deed_payload(self, now: Situation, ability: Ability, paths: Paths, times: int) -> Paths:
        if ability.payload is None:
            return paths

        found: Paths = []
        for path in paths:
            through = 1.0 if self.certain else through_chance(now, self._enter(now, path[0]))
            found += self._land(now, ability.payload, _share([path], through), times)
            found += _share([path], 1 - through)
        return found

    def _land(self, now: Situation, payload: Payload, paths: Paths, times: int = 1) -> Paths:
        found: Paths = []
        for branch, spread in paths:
            target = self._enter(now, branch)
            # Tactics, which weigh the mean, don't see a rebound coming.
            if self.mode != "mean" and calculation.rebound(now, payload, target):
                self.on_doer[payload] += sum(spread.values())
                found += self._fire("rebounds", now, [(branch, spread)])
                continue
            if calculation.immune_to_payload(now, payload, target):
                self.met_immunity = True
                found.append((branch, spread))
                continue
            effects = [effect for effect in payload.effects if calculation.touches(now, effect, target)]
            tags, dc = now.tags, now.dc = payload.all_tags, calculation.dc_of(now, payload)
            unsaved = 1.0 if self.certain else unsaved_chance(now, payload, target)
            own_roll, tags = payload.save or payload.check, now.tags if payload.check else tags
            for chance, saved in (unsaved, False), (1 - unsaved, True):
                some = _share([(branch.dealt(None, branch.extra) if own_roll else branch, spread)], chance)
                for effect in effects if some and not (saved and payload.check) else ():
                    if calculation.lands(effect, saved):
                        halved = calculation.is_halved(effect, saved)
                        after: Paths = []
                        for path in some:
                            now.tags, now.dc, now.save = tags, dc, payload.save
                            after += self._effect(now, effect, times, halved, *path)
                        some = after
                found += (
                    [(each.dealt(branch.dr, each.extra), rest) for each, rest in some] if own_roll else some
                )
        return _merged(found)

    def _effect(
        self, now: Situation, effect: fx.Effect, times: int, halved: bool, branch: Branch, spread: Spread
    ) -> Paths:
        target = self._enter(now, branch)
        if isinstance(effect, fx.Check):
            return self._land(now, calculation.inner_payload(now, effect), [(branch, spread)])
        if isinstance(effect, fx.Affliction):
            return self._afflict(now, effect, branch, spread)
        if isinstance(effect, fx.Damage):
            roll = calculation.effect_damage(now, effect, target, times, halved=halved)
            if effect.dice.high:
                return self._deal(now, roll, branch, spread)
            return self._fire("exposed", now, [(branch, spread)])
        if is_immune(effect, now.doer, target):
            self.met_immunity = True
            return [(branch, spread)]
        if isinstance(effect, fx.Transform) and not target.has(effect.condition):
            return [(branch, spread)]
        self.landed[effect] += (chance := sum(spread.values()))
        if isinstance(effect, fx.Slay) and self.mode == "spread":
            return [(branch, {self.stake: chance})]
        paths = [
            (self._changed(effect, branch, target) if len(self._targets) < MAX_STATES else branch, spread)
        ]
        return self._fire("grapples", now, paths) if isinstance(effect, fx.Hold) else paths

    def _afflict(self, now: Situation, effect: fx.Affliction, branch: Branch, spread: Spread) -> Paths:
        own, target = Situation(self.state, now.doer, effect.name, dc=now.dc), self._enter(now, branch)
        payload = calculation.inner_payload(own, effect)
        if not calculation.immune_to_payload(own, payload, target):
            caught = 1.0 if self.certain else unsaved_chance(own, payload, target)
            self.landed[effect] += caught * sum(spread.values())
        paths = self._land(own, payload, [(branch.dealt(branch.dr, 0), spread)])
        return [(each.dealt(each.dr, branch.extra), rest) for each, rest in paths]

    def _changed(self, effect: fx.Effect, branch: Branch, target: Creature) -> Branch:
        book = self.state.book
        gained: list[Condition | Alteration] = []
        lost: list[str] = []
        match effect:
            case fx.Mark():
                return branch._replace(marks=marks_after(effect, branch.marks))
            case fx.Inflict() | fx.Hold():
                gained = [book.conditions[effect.condition]]
                if isinstance(effect, fx.Inflict) and effect.printed:
                    self._levels[gained[0]] = effect.level
            case fx.Alter():
                gained = [book.alterations[effect.alteration]]
            case fx.Cure():
                lost = [each.condition.id for each in target.conditions if is_cured(effect, each.condition)]
            case fx.Dispel():
                held = [each.condition for each in target.conditions]
                lost = [each.id for each in held if each.boon and each.dispellable]
            case fx.Transform():
                lost = [effect.condition]
                if effect.into and not immune_to(target, book.conditions[effect.into]):
                    gained = [book.conditions[effect.into]]
            case _:  # the others change nothing that a later roll of this deed reads
                return branch
        kept = [each for each in branch.held if not (isinstance(each, Condition) and each.id in lost)]
        return branch._replace(held=(*kept, *(each for each in gained if each not in kept)))

    def _deal(self, now: Situation, roll: DamageRoll, branch: Branch, spread: Spread) -> Paths:
        found: Paths = []
        chance, reacts = sum(spread.values()), self._enter(now, branch).stats.triggers
        self.met_immunity |= roll.immune or any(not factor for factor, _ in roll.factors)
        for (harms, unused), (share, mean, amounts) in _rolled(roll, self.mode).items():
            self.damage += chance * mean
            now.dr = branch.dr
            after = branch.dealt(calculation.dr_after(now, roll, unused), 0)
            total = _added(spread, amounts, self.stake) if self.mode == "spread" else {0: chance * share}
            paths: Paths = [(after, total)]
            if (
                harms
                and not now.lingering
                and "wounds" in now.doer.stats.triggers
                and now.doer.id == self.doer.id != self.target.id
            ):
                paths = self._fire("wounds", now, paths)
            if reacts:
                paths = self._fire("exposed", now, self._fire("damaged", now, paths) if harms else paths)
            found += paths
        return found

    def _fire(
        self, moment: Moment, now: Situation, paths: Paths, more: Sequence[FittedTrigger] = ()
    ) -> Paths:
        """The doer's triggers for a hit, a miss or a hold, and the target's for anything else."""
        by_doer, found = moment in BY_THE_DOER, []
        if by_doer and not more and moment not in self.doer.stats.triggers:
            return paths
        for path in paths:
            bearer = self.doer if by_doer else self._enter(now, path[0])
            some = [path]
            for fitted in (*bearer.stats.triggers.get(moment, ()), *more):
                some = _merged([new for each in some for new in self._activate(fitted, by_doer, now, *each)])
            found += some
        return found

    def _activate(
        self, fitted: FittedTrigger, by_doer: bool, cause: Situation, branch: Branch, spread: Spread
    ) -> Paths:
        target = self._enter(cause, branch)
        bearer, other = (self.doer, target) if by_doer else (target, cause.doer)
        facing = None if other.id == bearer.id else other
        due = (
            fitted not in branch.fired
            and self._firings < MAX_FIRINGS
            and is_due(fitted, bearer, facing, cause)
        )
        if not due or not (chain := extended(self._chain, fitted, bearer)):
            return [(branch, spread)]
        self._firings += 1
        self.fired[bearer.id, fitted] += (chance := sum(spread.values()))
        if fitted.trigger.limit:
            branch = branch._replace(fired=branch.fired | {fitted})
        now, payload = situation_of(fitted, bearer, cause)
        payloads = [(payload, each) for each in recipients(self.state, fitted, bearer, facing)]
        before, self._chain = self._chain, chain
        paths: Paths = [(branch if now is cause else branch.dealt(None, 0), spread)]
        for each, whom in *payloads, (fitted.on_self, bearer):
            if each and whom.id == target.id:
                paths = self._land(now, each, paths)
            elif each and whom.id == self.doer.id:
                self.on_doer[each] += chance
        self._chain = before
        if now is cause:
            return paths
        return [(each.dealt(branch.dr, branch.extra), rest) for each, rest in paths]


def hit_chances(now: Situation, blow: Blow, target: Creature) -> tuple[float, float]:
    """The chance of any hit, and of a critical one."""
    bonus, ac, astray, threat = calculation.attack_roll(now, blow, target)
    chance, true = save_chance(bonus, ac), 1 - max(0, min(100, astray)) / 100
    if target.conditions:
        true *= 1 - calculation.image_chance(now, target)[1]
    confirms = save_chance(bonus + amount_of("confirm", now.doer, target, now), ac)
    return chance * true, min(chance, (21 - threat) / 20) * confirms * true


def resistance_chance(now: Situation, target: Creature) -> float:
    """The chance of beating any spell resistance."""
    casting, resistance = now.ability and now.ability.casting, calculation.spell_resistance(now, target)
    return check_chance(casting.caster_level, resistance) if resistance and casting else 1.0


def through_chance(now: Situation, target: Creature) -> float:
    """The chance that a spell neither breaks on resistance nor passes the target by."""
    if not now.ability or not now.ability.casting:
        return 1.0
    through = resistance_chance(now, target) if now.resisted is None else 1.0
    return through * (1 - calculation.spell_miss(now, target) / 100)


def unsaved_chance(now: Situation, payload: Payload, target: Creature) -> float:
    """The chance that the target fails the save, or that the doer passes the check in its place."""
    if check := payload.check:
        return manoeuvre_chance(now, check, target) if check.manoeuvre else (check.percent or 0) / 100
    if payload.save is None:
        return 1.0
    now.tags = payload.all_tags
    return 1 - chance_to_save(target, payload.save, calculation.dc_of(now, payload), now)


@lru_cache(maxsize=4096)
def _rolled(roll: DamageRoll, mode: Mode) -> dict[tuple[bool, int], tuple[float, float, Spread]]:
    """By whether it harms and by the DR that it leaves: the chance, its part of the mean, and the amounts."""
    totals = {"least": {roll.dice.low: 1.0}, "most": {roll.dice.high: 1.0}}.get(mode) or dice.spread(
        roll.dice
    )
    groups: defaultdict[tuple[bool, int], defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    for total, chance in totals.items():
        amount, unused = roll.outcome(total)
        groups[amount > 0, unused][amount] += chance
    return {
        key: (sum(amounts.values()), sum(amount * chance for amount, chance in amounts.items()), amounts)
        for key, amounts in groups.items()
    }


def _share(paths: Paths, chance: float) -> Paths:
    if chance <= 0 or chance == 1:
        return paths if chance > 0 else []
    return [(branch, {total: each * chance for total, each in spread.items()}) for branch, spread in paths]


def _added(one: Spread, other: Spread, most: int) -> Spread:
    total: defaultdict[int, float] = defaultdict(float)
    for a, p in one.items():
        for b, q in other.items():
            total[a + b if a + b < most else most] += p * q
    return total


def _sum(spreads: Iterable[Spread]) -> Spread:
    total: defaultdict[int, float] = defaultdict(float)
    for each in spreads:
        for amount, chance in each.items():
            total[amount] += chance
    return total


def _merged(paths: Paths) -> Paths:
    if len(paths) < 2:
        return paths
    found: dict[Branch, Spread] = {}
    for branch, each in paths:
        found[branch] = _sum((found[branch], each)) if branch in found else each
    return list(found.items())
