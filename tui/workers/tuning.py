"""Tuning a scenario file, and saying what changed."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from attrs import evolve, frozen

from content.editing.drafts import Draft, put
from engine.ai.threat import threat
from engine.model.sheet import Sheet
from engine.model.state import MAX_CREATURES, Scenario
from engine.schema.book import Rulebook
from engine.sheets.build import build_sheet
from engine.simulation.suggesting import Aim
from engine.simulation.tally import Tally, Watch
from engine.simulation.trial import Trial
from engine.simulation.tuning import TOLERANCE, Group, Plan, Tuner, Version
from tui.text.printed_figures import changed_figures
from tui.text.words import odds_range, percent
from tui.workers.suggesting import suggest
from tui.workers.worker_pool import WorkerPool

AS_WRITTEN = "  as written"


@frozen
class Tuned:
    draft: Draft
    reached: bool
    story: list[str]


def retune(pool: WorkerPool, draft: Draft, target: float, seed: int, watch: Watch) -> Tuned:
    """Tunes a copy of a draft towards a win rate.

    At a Pathfinder table it first makes the changes that can be written on a block, so that might has
    little or nothing left to do.
    """
    if not draft.scenario().book.rules.anvil:
        return _by_might(pool, draft, target, seed, watch)
    found = suggest(pool, draft, Aim(target), seed, watch, most=1)
    if not found.offers or Aim(target).miss(found.offers[0].tally) > Aim(target).miss(found.before):
        return _by_might(pool, draft, target, seed, watch)
    offer, before = found.offers[0], [_as_written(found.before), *found.opening[1:-1]]
    if Aim(target).miss(offer.tally) <= TOLERANCE / 2:
        story = [*before, f"To reach {percent(target)}:", f"  {offer.words}", _confirmed(offer.tally)]
        return Tuned(offer.draft, True, story)
    rest = _by_might(pool, offer.draft, target, seed, watch)
    _, verdict, *changes, after = rest.story
    verdict = f"To reach {percent(target)}:" if rest.reached else verdict
    changes = [f"  {offer.words}", *(each for each in changes if each != AS_WRITTEN)]
    return Tuned(rest.draft, rest.reached, [*before, verdict, *changes, after])


def _confirmed(total: Tally) -> str:
    return f"On {total.runs:,} fresh runs it wins {odds_range(total.win)}."


def _as_written(total: Tally) -> str:
    return f"As written, careful play wins about {percent(total.win.rate)} of the time."


def _by_might(pool: WorkerPool, draft: Draft, target: float, seed: int, watch: Watch) -> Tuned:
    scenario = draft.scenario()
    bands = list(_bands(scenario))
    groups = [
        Group(count, sheet.profile.might, _own_hp(sheet, scenario), sheet.hp * threat(sheet), room)
        for sheet, count, room in bands
    ]
    built: dict[Plan, Scenario] = {}

    def play(plan: Plan, runs: range) -> Tally:
        if plan not in built:
            built[plan] = _changed(draft, groups, plan).scenario()
        doing = f"Version {len(built)} of the enemies"
        return pool.tally(Trial(built[plan], seed=seed), runs, lambda so_far: watch(doing, None))

    found = Tuner(groups, target, play, modest=scenario.book.rules.anvil).tune()
    tuned = _changed(draft, groups, found.plan)
    changes = [
        f"  {sheet.profile.name}: {'; '.join(parts)}"
        for (sheet, *_), group, versions in zip(bands, groups, found.plan, strict=True)
        if (parts := [*_change(sheet, group, versions, scenario.book)])
    ]
    before = _as_written(found.before)
    after = _confirmed(found.after)
    if not found.reached:
        verdict = f"No count or strength of these enemies gives {percent(target)}. The nearest:"
        return Tuned(tuned, False, [before, verdict, *(changes or [AS_WRITTEN]), after])
    verdict = (
        f"To reach {percent(target)}:" if changes else f"That is near enough to {percent(target)} already."
    )
    return Tuned(tuned, True, [before, verdict, *changes, after])


def _bands(scenario: Scenario) -> Iterator[tuple[Sheet, int, int]]:
    """Each entry's sheet, which its creatures share, with their count and the most there is room for."""
    for leg in scenario.legs:
        bands = [(sheet, len([*band])) for sheet, band in groupby(leg.enemies, lambda each: each.sheet)]
        spare = MAX_CREATURES - len(scenario.party) - len(leg.enemies)
        yield from ((sheet, count, count + spare // len(bands)) for sheet, count in bands)


def _own_hp(sheet: Sheet, scenario: Scenario) -> int:
    return build_sheet(evolve(sheet.profile, might=1.0, templates=()), scenario.book).hp


def _changed(draft: Draft, groups: list[Group], plan: Plan) -> Draft:
    draft = draft.copy()
    places = [(entries, number) for entries in draft.fights() for number in range(len(entries))]
    for (entries, number), group, versions in reversed([*zip(places, groups, plan, strict=True)]):
        if not versions:
            entries.remove(number)
        for place, (version, count) in reversed([*enumerate(Counter(versions).items())]):
            if place:
                entries.add(entries[number].unwrap())
            for key, value in ("count", count), *version._asdict().items():
                if value != getattr(group, key):
                    put(entries[-1 if place else number], key, value)
    return draft


def _change(was: Sheet, group: Group, versions: tuple[Version, ...], book: Rulebook) -> Iterator[str]:
    if len(versions) != group.count:
        yield f"{len(versions)} in place of {group.count}" if versions else "left out"
    for (might, hp), number in Counter(versions).items():
        if (might, hp) != (group.might, group.hp):
            figures = changed_figures(was, build_sheet(evolve(was.profile, might=might, hp=hp), book))
            way = "stronger" if (might, hp) > (group.might, group.hp) else "weaker"
            at = f", at might {might:g}" if might != group.might else ""
            if hp != group.hp:
                at += f"{' and' if at else ','} with hp = {hp}"
            yield (
                (f"{number} of them " if number < len(versions) else "")
                + way
                + at
                + (f" ({figures})" if figures else "")
            )
