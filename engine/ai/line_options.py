"""Deeds weighed on the line, each with the way to its target.

A deed is appraised as it would be in ranks, which tactics keep, and then scaled by what the way does to it.
Deeds are tried from the most promising down, so most are never given a route.
"""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from engine import commands as c
from engine.ai.appraisals import Appraiser, Kind, repertoire
from engine.ai.footwork import afterwards, arms_of, doorway, in_harm, safe_height
from engine.ai.options import GRUDGE, Option, net_value, own_gain
from engine.ai.threat import removal
from engine.ai.worth import Appraisal, as_things_stand, cost
from engine.model.creature import Creature
from engine.model.sheet import Ability, Totals
from engine.model.state import State
from engine.queries.approach import (
    Way,
    charging,
    closing,
    flanking,
    going_to,
    provoked_by,
    staying,
    stepping_clear,
)
from engine.rules.costs.daily import uses_left
from engine.rules.costs.price import try_quote
from engine.rules.creatures.checks import check_bonus, check_chance
from engine.rules.creatures.targeting import PRESENT, allowed, barred, covered, drawn_by_lot, natural_targets
from engine.rules.fight.pursuit import fighting
from engine.rules.movement.allowance import has_standard, long_move
from engine.rules.movement.routes import hazards_on
from engine.rules.movement.threats import provokes, strikers
from engine.rules.positions.line import distance, facing, flanks, marker_at, range_of, speed_of, wings_of
from engine.rules.positions.sight import FLANKING, astray_chance, attack_parts
from engine.schema.composer import Recipe
from engine.schema.effects import Damage
from engine.schema.facts import Tests
from engine.schema.fields import STEP

Choice = tuple[float, c.Command]
LANDS = 0.5
"""The share of an attack's force that is taken to land, where it is not worked out."""
UNAVOIDABLE = 0.3
"""How much of the risk of closing with a foe counts, since it would have to be run some time."""
FLANK_TURNS = 2.0
"""How many turns' worth of sneak attacks a flank is taken to give."""
STALE = 10
"""After so many rounds, what neither harms nor heals loses its worth, so that no fight circles for ever."""
URGE = 0.4
"""The share of a deed's worth that a turn spent on getting into its range has."""
LONGEST_WAIT = 4
"""Rounds that a flyer would circle for its breath."""
FRIENDS = 3.0
"""How much more harm to a friend weighs than the same harm to a foe."""
Aim = tuple[float, Creature, Appraisal]


class Prospect(NamedTuple):
    """A deed that would gain something if it could be brought to bear."""

    most: float
    works: float
    """The chance of passing its own check, which `most` allows for."""
    own: float
    """What it does for the doer, wherever it is aimed."""
    ability: Ability
    recipe: Recipe | None
    aims: list[Aim]
    kind: Kind
    number: int
    """Its place among its kind."""


class Weighing:
    """One turn's best few choices. `want` is the range of the best deed that can't be brought to bear."""

    def __init__(
        self,
        state: State,
        doer: Creature,
        most: int,
        thrift: float,
        prey: Creature | None = None,
        only: Ability | None = None,
    ) -> None:
        """With `prey` it aims at no other single foe, and with `only` it weighs no other deed."""
        self.only = only
        self.state, self.doer, self.most, self.thrift, self.prey = state, doer, most, thrift, prey
        self.appraiser = Appraiser(state, doer)
        self.found: list[tuple[float, Way, Option, Creature]] = []
        self.bar, self.want = 0.0, 0
        self.urge = 0.0
        """What getting that deed into range is worth, against using the turn on something less."""
        self.waits_aloft = self.ready = False
        """It can strike from the air, now or soon; and it can now."""
        self.dear = removal(doer) / max(1, doer.hp)
        """What a point of its health is worth."""
        self.post, self.height = doorway(state, doer), safe_height(state, doer)
        self.threatened = strikers(state, doer)
        if has_standard(doer):
            self._weigh_all()

    @property
    def choices(self) -> list[Choice]:
        wary = arms_of(self.doer.sheet).shy or self.waits_aloft
        return [
            (value, way.command(_aimed(option, target), target, *afterwards(self.state, way, wary)))
            for value, way, option, target in self.found
        ]

    def _prospects(self) -> Iterator[Prospect]:
        state, doer = self.state, self.doer
        interest = max(0.0, min(1.0, 2 - state.round / STALE))
        follows_up = "casts" in doer.stats.triggers
        for kind in repertoire(state, doer):
            targets = natural_targets(state, doer, kind.deeds[0][0])
            grudge = drawn_by_lot(doer, targets) if doer.side and targets else None
            seen = [*zip(targets, *self.appraiser.against(kind, targets), strict=True)]
            for number, (ability, recipe) in enumerate(kind.deeds):
                if (
                    ability.sprints
                    or (ability.needs_ground and ability.blows)
                    or self.only not in (None, ability)
                ):
                    continue
                weight = 1.0 if ability.force or ability.heals else interest
                aims, best, total = [], 0.0, 0.0
                for each, row, worths in seen:
                    value = weight * worths[number]
                    if value or ability.on_self:
                        aims.append((value := value * GRUDGE if each is grudge else value, each, row[number]))
                        if value > 0:
                            best, total = value if value > best else best, total + value
                own = weight * own_gain(state, doer, ability) if ability.on_self or follows_up else 0.0
                if (most := own + (best if ability.deed.area == "one" else total)) > 0:
                    works = (
                        check_chance(check_bonus(doer, ability.check), ability.check_dc)
                        if ability.check
                        else 1.0
                    )
                    yield Prospect(most * works, works, own, ability, recipe, aims, kind, number)

    def _weigh_all(self) -> None:
        state, doer = self.state, self.doer
        prospects = sorted(self._prospects(), key=lambda each: (-each.most, not each.ability.full))
        if self.height:
            afar = [each for each in prospects if not each.ability.melee and each.ability.force]
            self.ready = any(self._is_ready(each.ability, each.most) for each in afar)
            self.waits_aloft = self.ready or any(self._recharges(each.ability) for each in afar)
        stride = long_move(doer) or speed_of(doer)
        for each in prospects:
            ability = each.ability
            hope = (
                1.3 + 4 * bool(_flank_force(doer.stats, ability)) + ability.cleaves if ability.melee else 1.0
            )
            bar = 0.0 if ability.deed.swift else self.bar
            if each.most * hope <= bar:
                continue
            near = self._in_range(each, stride) if ability.deed.area == "one" else each.aims
            if self.want and not near and ability.deed.area == "one":
                continue
            price = try_quote(state, doer, doer.sheet.single if ability.full else ability)
            if price is None or each.most * hope - (spend := cost(state, doer, price, self.thrift)) <= bar:
                continue
            if ability.deed.area == "one":
                self._weigh_each(each, near, spend, hope * each.works)
            else:
                self._weigh_area(each, spend)
            if not self.want and each.most > spend and ability.deed.aim == "foe":
                self.want = _wanted(doer, ability)
                if all(distance(doer, foe) > self.want for value, foe, _ in each.aims if value > 0):
                    self.urge = URGE * (max([value for value, _, _ in each.aims], default=0) - spend)

    def _is_ready(self, ability: Ability, gain: float) -> bool:
        price = try_quote(self.state, self.doer, ability)
        return (
            price is not None and not price.hp and gain > 2 * cost(self.state, self.doer, price, self.thrift)
        )

    def _recharges(self, ability: Ability) -> bool:
        doer, key = self.doer, ability.deed.waits_with or ability.id
        waiting = any(
            id == key and 0 < ready - self.state.round <= LONGEST_WAIT for id, ready in doer.recharging
        )
        paid = ability.price.sp <= doer.sp and ability.price.mp <= doer.mp
        return waiting and paid and uses_left(doer, ability) != 0

    def _in_range(self, prospect: Prospect, stride: int) -> list[Aim]:
        """The aims that this turn's longest move could bring within the deed's range."""
        limit = range_of(self.doer, prospect.ability) + stride
        return [aim for aim in prospect.aims if distance(self.doer, aim[1]) <= limit]

    def _weigh_each(self, prospect: Prospect, aims: list[Aim], spend: float, hope: float) -> None:
        """`hope` is the most that any way could make of the deed's worth."""
        state, doer, (_, _, own, ability, recipe, _, _, _) = self.state, self.doer, prospect
        for value, target, seen in sorted(aims, key=itemgetter(0), reverse=True):
            if (value + own) * hope - spend <= (0 if ability.deed.swift else self.bar):
                break
            if self.prey and target.side != doer.side and target is not self.prey:
                continue
            if (ability.deed.requires or doer.stats.stops or target.stats.stops) and barred(
                state, doer, ability, target
            ):
                continue
            ways = self._ways(ability, target)
            self._keep_best(
                ((value * self._scale(way, ability, target, seen) + own, way, target) for way in ways),
                recipe,
                target,
            )

    def _ways(self, ability: Ability, target: Creature) -> Iterator[Way]:
        state, doer = self.state, self.doer
        here = staying(state, doer, ability, target)
        ways = [here]
        if ability.melee and target.side != doer.side:
            if not here:
                ways += [closing(state, doer, ability, target), charging(state, doer, ability, target)]
            elif len(here.ability.blows) < len(ability.blows) and here.ability.full:
                ways.append(closing(state, doer, ability, target, distance(doer, target) - STEP))
            if _flank_force(doer.stats, ability) and not flanks(state, doer, target):
                ways.append(flanking(state, doer, ability, target))
        elif not ability.deed.swift:
            if self.threatened and (ability.casting or provokes(ability)):
                ways.append(
                    stepping_clear(state, doer, ability, target) or self._backing_off(ability, target)
                )
            if not here and target is not doer:
                ways.append(closing(state, doer, ability, target))
            if self.height and target.side != doer.side and (not here or doer.height < self.height):
                above = target.at - facing(doer, target) * self.height
                points = dict.fromkeys([(above, self.height), (doer.at, self.height)])
                ways += [going_to(state, doer, ability, target, point) for point in points]
        return (way for way in ways if way and not self._leaves_its_post(way))

    def _backing_off(self, ability: Ability, target: Creature) -> Way | None:
        doer, foe = self.doer, self.threatened[0]
        at = doer.at - facing(doer, foe) * min(speed_of(doer), foe.sheet.reach + 2 * STEP)
        return going_to(self.state, doer, ability, target, (at, doer.height))

    def _leaves_its_post(self, way: Way) -> bool:
        return self.post is not None and abs(way.there.at - self.post) > abs(self.doer.at - self.post)

    def _scale(self, way: Way, ability: Ability, target: Creature, seen: Appraisal) -> float:
        """What the way leaves of the deed's worth, with fewer attacks or at other odds."""
        if not ability.blows or target.side == way.there.side:
            return 1.0
        state, blow = self.state, way.ability.blows[0]
        parts = attack_parts(state, way.there, blow, target)
        scale = way.ability.force / ability.force if ability.force else 1.0
        if parts and seen.hit:
            scale *= min(0.95, max(0.05, seen.hit + sum([amount for _, amount in parts]) / 20)) / seen.hit
        if ("flanking", FLANKING) in parts and ability.force:
            turns = 1.0 if way.gait == "stay" else FLANK_TURNS
            scale *= (
                1
                + turns * _flank_force(way.there.stats, ability) * len(way.ability.blows) / way.ability.force
            )
        if ability.cleaves:
            beside = sum(distance(foe, target) <= STEP for foe in fighting(state, target.side))
            scale *= sum(seen.ceiling**more for more in range(min(beside, 1 + ability.cleaves)))
        return scale * (1 - astray_chance(state, way.there, blow, target) / 100)

    def _values(self, aims: list[Aim], kind: Kind, number: int) -> Callable[[Creature], float]:
        """What the deed does to each creature is worth. Friends are appraised only when one is caught."""
        known = {target.id: value for value, target, _ in aims}

        def value_of(each: Creature) -> float:
            if each.id not in known:
                each, hostile = self.state.creatures[each.id], kind.hostile and each.side == self.doer.side
                seen = self.appraiser.against(kind, [each])[0][0][number]
                value = as_things_stand(self.state, self.doer, seen, each, removal(each))
                if hostile and each.status == "down":
                    value -= removal(each) * bool(seen.harm)
                known[each.id] = FRIENDS * value if hostile else value
            return known[each.id]

        return value_of

    def _weigh_area(self, prospect: Prospect, spend: float) -> None:
        state, doer, (_, works, own, ability, recipe, aims, kind, number) = self.state, self.doer, prospect
        extent, value_of = ability.extent, self._values(aims, kind, number)
        spots = {
            (each.at, each.height): each
            for value, each, _ in sorted(aims, key=lambda aim: aim[0])
            if value > 0
        }
        for target in spots.values():
            span = 2 * (extent.size or range_of(doer, ability))
            most = own + sum(
                [value for value, each, _ in aims if value > 0 and distance(each, target) <= span]
            )
            if most * works - spend <= (0 if ability.deed.swift else self.bar):
                continue
            if (ability.deed.requires or doer.stats.stops) and barred(state, doer, ability, target):
                continue
            target = doer if ability.deed.aim == "self" else target
            tries = []
            for way in self._area_ways(ability, target):
                for aim in self._aim_points(way, ability, target):
                    values = [value_of(each) for each in covered(state, way.there, ability, aim)]
                    tries.append((own + sum(values), way, aim))
                    if min(values, default=0) >= 0 and len(values) == len(aims):
                        break
            self._keep_best(tries, recipe, target)

    def _area_ways(self, ability: Ability, target: Creature) -> list[Way]:
        """A cone is also tried from just short of its target, where no friend stands before it."""
        ways = [*self._ways(ability, target)]
        if not ability.extent.range and ability.deed.aim == "foe" and distance(self.doer, target) > 2 * STEP:
            near = closing(self.state, self.doer, ability, target, 2 * STEP)
            ways += [near] if near and not self._leaves_its_post(near) else []
        return ways

    def _aim_points(self, way: Way, ability: Ability, target: Creature) -> Iterator[Creature]:
        """The creature, and for a burst the points beyond it that leave nearer friends outside."""
        yield target
        size, there = ability.extent.size, way.there
        if ability.extent.shape == "burst" and ability.extent.range and ability.deed.aim == "foe":
            ahead = facing(there, target)
            friends = [
                each
                for each in self.state.sides[there.side]
                if each.status in PRESENT and each.id != there.id
            ]
            gaps = [ahead * (target.at - each.at) for each in (there, *friends)]
            gap = min([each for each in gaps if each > 0], default=size + STEP)
            for feet in dict.fromkeys((max(0, size + STEP - gap), size // 2 // STEP * STEP)):
                if feet and distance(there, marker := marker_at(there, target.at + ahead * feet)) <= range_of(
                    there, ability
                ):
                    yield marker

    def _keep_best(
        self, tries: Iterable[tuple[float, Way, Creature]], recipe: Recipe | None, target: Creature
    ) -> None:
        state, best = self.state, None
        for gain, way, aim in tries:
            if gain <= (best[0] if best else 0 if way.ability.deed.swift else self.bar):
                continue
            option = Option(gain - self._risk(way, target), way.ability, recipe, target)
            value = net_value(state, way.there, option, self.thrift) if option.gain > 0 else 0.0
            if value > (best[0] if best else self.bar):
                best = value, way, option, aim
        if best and (not best[1].ability.payload or _is_allowed(state, self.doer, best[1], best[3])):
            insort(self.found, best, key=lambda each: -each[0])
            del self.found[self.most :]
            self.bar = self.found[-1][0] if len(self.found) == self.most else 0.0

    def _risk(self, way: Way, target: Creature) -> float:
        """What it can expect to lose by going there and doing it."""
        state, doer, there, harm = self.state, self.doer, way.there, 0.0
        if way.route:
            weight = UNAVOIDABLE if way.ability.melee and not self.threatened else 1.0
            harm += (
                weight
                * LANDS
                * sum([arms_of(foe.sheet).single for foe in provoked_by(state, doer, way, target)])
            )
            patches = [each for _, each in hazards_on(state, way.route)]
            harm += sum(
                [one.dice.mean if isinstance(one, Damage) else 3 for each in patches for one in each.harm]
            )
        if provokes(way.ability):
            near = strikers(state, there) if way.route else self.threatened
            harm += LANDS * sum([arms_of(foe.sheet).single for foe in near])
        if way.gait == "charge":
            harm += 0.1 * arms_of(target.sheet).melee + doer.sheet.single.price.sp * 0.5 / self.dear
        if way.route and state.ground and state.ground.patches and in_harm(state, there):
            harm += 3
        if self.waits_aloft and there.height < self.height:
            grounded = [arms_of(foe.sheet) for foe in fighting(state, 1 - doer.side) if not wings_of(foe)]
            harm += 0.35 * sum([max(0.0, each.melee - each.ranged) for each in grounded])
        elif way.route and arms_of(doer.sheet).shy and distance(there, target) < distance(doer, target):
            harm += (
                LANDS
                * arms_of(target.sheet).single
                * (target.side != doer.side and distance(there, target) <= 2 * STEP)
            )
        return harm * self.dear


def _is_allowed(state: State, doer: Creature, way: Way, aim: Creature) -> bool:
    return allowed(state, way.there, way.ability, way.there if aim is doer else aim)


def _aimed(option: Option, aim: Creature) -> c.Command:
    if aim.id:
        return option.command
    if option.recipe:
        return c.Compose(option.recipe, at=aim.at)
    return (c.Cast if option.ability.casting else c.Use)(option.ability.id, at=aim.at)


def _wanted(doer: Creature, ability: Ability) -> int:
    """How near it would like to be for this deed."""
    increment = ability.blows[0].range if ability.blows else 0
    return 2 * increment or range_of(doer, ability) or ability.extent.size


@lru_cache(maxsize=1024)
def _flank_force(stats: Totals, ability: Ability) -> float:
    """What each of its hits adds against a foe that it flanks."""

    def asks(tests: Tests) -> bool:
        return any(test.fact in ("off guard", "flanked") and not test.negated for test in tests)

    riders = [
        each.payload for each in stats.triggers.get("hit", ()) if each.payload and asks(each.trigger.tests)
    ]
    effects = [effect for payload in riders for effect in payload.effects]
    effects += [
        effect for effect in (ability.payload.effects if ability.payload else ()) if asks(effect.tests)
    ]
    return sum(effect.dice.mean for effect in effects if isinstance(effect, Damage)) if ability.blows else 0.0
