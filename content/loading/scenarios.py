"""Scenario files: a party, its enemies, and the land around them."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import asdict, evolve, frozen

from content.files.faults import ContentError, Fault, Faults
from content.files.paths import DATA, home
from content.files.reading import read_toml
from content.files.structure import plain_key, plain_text, structure
from content.loading.library import Library, Raw, keys_of
from content.loading.named_files import find_party, find_scenario, saved_parties
from content.loading.packs import built_in_library, load_library
from content.loading.requirements import unmet_by_rules
from engine.errors import RuleError
from engine.model.creature import FOES, PARTY, Creature
from engine.model.sources import Site, Source
from engine.model.state import MAX_CREATURES, Leg, Scenario
from engine.names import nearest, slug
from engine.rules.positions.line import wings_of
from engine.schema.book import Rulebook
from engine.schema.fields import (
    AtMost,
    Between,
    Factor,
    Feet,
    Length,
    Name,
    Point,
    Scenery,
    Share,
    SourceKind,
)
from engine.schema.ground import MAX_PATCHES, Ground, Patch, Stretch
from engine.schema.plans import Conduct, Flight
from engine.schema.profile import Profile
from engine.schema.rules import Rules
from engine.sheets.build import build_sheet
from engine.sheets.spawning import spawn

AMBUSHERS = {None: None, "party": PARTY, "enemies": FOES}


@frozen(kw_only=True)
class SourceEntry:
    kind: SourceKind
    name: Name = ""
    at: Point | None = None
    path: Annotated[tuple[Point, ...], AtMost(200)] = ()
    potency: Factor | None = None
    range: Annotated[float, Between(0.001, 100_000)] | None = None
    carried: bool = False
    disrupted: bool = False


@frozen(kw_only=True)
class GroundEntry:
    """`patches` are read against the library, so they stay raw here."""

    distance: Length | None = None
    width: Length | None = None
    ceiling: Feet | None = None
    patches: Annotated[tuple[Any, ...], AtMost(MAX_PATCHES)] = ()


@frozen(kw_only=True)
class LegEntry(GroundEntry):
    """The party travels, then sleeps, then fights: as much of that as the entry gives."""

    name: Name = ""
    at: Point | None = None
    rest: bool = False
    ambush: Literal["party", "enemies"] | None = None
    enemies: Annotated[tuple[Any, ...], AtMost(MAX_CREATURES)] = ()


@frozen(kw_only=True)
class ScenarioFile(GroundEntry):
    """`rules` and the lists of creatures are read against the library, so they stay raw here."""

    name: Name = ""
    text: Annotated[str, AtMost(2000)] = ""
    idea: Name = ""
    scenery: Scenery = "marches"
    at: Point = (0.0, 0.0)
    dead_zone: bool = False
    ambush: Literal["party", "enemies"] | None = None
    packs: Annotated[tuple[str, ...], AtMost(50)] = ()
    sources: Annotated[tuple[SourceEntry, ...], AtMost(100)] = ()
    rules: Any = None
    runs: Flight | None = None
    holds_back: Share | None = None
    party: Annotated[tuple[Any, ...], AtMost(MAX_CREATURES)] = ()
    allies: Annotated[tuple[Any, ...], AtMost(MAX_CREATURES)] = ()
    enemies: Annotated[tuple[Any, ...], AtMost(MAX_CREATURES)] = ()
    then: Annotated[tuple[LegEntry, ...], AtMost(50)] = ()


def load_scenario(name: str | Path, party: str | Path | None = None) -> Scenario:
    """By id or by path, with its own party or another. Raises `ContentError` with every fault found."""
    path = find_scenario(name)
    if party is None and path.is_relative_to(DATA):
        return _built_in(path, load_library())
    return read_scenario(read_toml(path), path, party=None if party is None else find_party(party))


def load_built_in(path: Path) -> Scenario:
    """One of the game's own, untouched by the user's packs."""
    return _built_in(path, built_in_library())


@lru_cache(maxsize=64)
def _built_in(path: Path, library: Library) -> Scenario:
    """Kept, since each list of fights loads them all. A change to any pack makes another library."""
    return read_scenario(read_toml(path), path, library=library)


def load_encounter(name: str | Path, party: str | Path | None = None) -> Scenario:
    """A scenario that has odds to be worked out."""
    scenario = load_scenario(name, party)
    if not any(leg.enemies for leg in scenario.legs):
        raise ContentError([Fault(str(name), "enemies", "there are no enemies, so there is nothing to win")])
    return scenario


def party_named(document: Mapping[str, Any], path: Path) -> Path | None:
    """For `party = "tuesday"`. A ready hero's id there is a party of one."""
    named = next((value for key, value in document.items() if plain_key(key) == "party"), None)
    if not isinstance(named, str):
        return None
    try:
        return find_party(named, path.parent)
    except ContentError as error:
        if named.lower().endswith(".toml") or nearest(slug(named), saved_parties()):
            raise ContentError([Fault(str(path), "party", str(error))]) from None
        return None


def _top(document: dict[str, Any], file: str, faults: Faults) -> ScenarioFile:
    """Faulty parts are reported and left out, so that the faults of the rest come to light too."""
    with faults.at(file, ""):
        return structure(document, ScenarioFile, lambda table: (), file)
    sound = {}
    for key, value in document.items():
        with Faults().at(file, ""):
            structure({key: value}, ScenarioFile, lambda table: (), file)
            sound[plain_key(key)] = value
    return structure(sound, ScenarioFile, lambda table: (), file)


def pack_places(named: Sequence[str], path: Path) -> list[Path]:
    places = [(path.parent / pack, home() / "packs" / pack) for pack in named]
    return [next(filter(os.path.exists, each), each[0]) for each in places]


def read_scenario(
    document: dict[str, Any],
    path: Path,
    *,
    party: Path | None = None,
    unfinished: bool = False,
    library: Library | None = None,
) -> Scenario:
    """An `unfinished` one may lack heroes."""
    file, faults = str(path), Faults()
    top = heroes = _top(document, file, faults)
    packs, roster = pack_places(top.packs, path), party or party_named(document, path)
    if roster:
        theirs = read_toml(roster)
        if party_named(theirs, roster):
            raise ContentError(
                [Fault(str(roster), "party", "names yet another party; name that one instead")]
            )
        heroes = _top(theirs, str(roster), faults)
        packs = pack_places(heroes.packs, roster) + packs
    try:
        library = library or load_library(packs)
    except ContentError as error:
        raise ContentError([*faults.found, *error.faults]) from None
    book = library.book
    if top.rules is not None:
        with faults.at(file, "rules"):
            book = _with_house_rules(top.rules, library, file)
    sources = []
    for number, entry in enumerate(top.sources, 1):
        with faults.at(file, f"sources[{number}]"):
            sources.append(_source(entry, book.rules))
    if (
        not heroes.party
        and not unfinished
        and not any(each.field.startswith("party") for each in faults.found)
    ):
        faults.found.append(
            Fault(str(roster or file), "party", "is missing: a scenario needs at least one hero")
        )

    def creatures_of(
        entries: Sequence[Any], side: int, key: str, present: Sequence[Creature], file: str = file
    ) -> tuple[Creature, ...]:
        creatures = {each.id: each for each in present}
        for number, raw in enumerate(entries, 1):
            where = f"{key}[{number}]"
            with faults.at(file, where):
                profile = _profile(raw, side, library, file, where)
                _add_creatures(
                    evolve(profile, ally=True) if key == "allies" else profile, side, book, creatures
                )
        return tuple(creatures.values())[len(present) :]

    company = creatures_of(heroes.party, PARTY, "party", (), str(roster or file))
    if company and not unfinished and not any(each.hero for each in company):
        faults.found.append(Fault(str(roster or file), "party", "holds only allies, and needs a hero too"))
    company += creatures_of(top.allies, PARTY, "allies", company)
    enemies = creatures_of(top.enemies, FOES, "enemies", company)
    then, at, ground = [], top.at, None
    with faults.at(file, ""):
        ground = _ground(top, top, library, file, "")
        _check_places(ground, company + enemies)
    for number, leg in enumerate(top.then, 1):
        at, foes = leg.at or at, creatures_of(leg.enemies, FOES, f"then[{number}].enemies", company)
        if leg.rest or not leg.enemies:
            name = "Rest" if leg.rest else "Travel"
            then.append(Leg(name=name if leg.enemies else leg.name or name, at=at, rest=leg.rest))
        if foes:
            with faults.at(file, f"then[{number}]"):
                its = _ground(leg, top, library, file, f"then[{number}].")
                _check_places(its, company + foes)
                then.append(
                    Leg(
                        name=leg.name or foes[0].name,
                        at=at,
                        enemies=foes,
                        ambush=AMBUSHERS[leg.ambush],
                        ground=its,
                    )
                )
    faults.stop_if_any()
    return Scenario(
        name=top.name or plain_text(path.stem),
        text=top.text,
        idea=top.idea,
        scenery=top.scenery,
        book=book,
        site=Site(at=top.at, sources=tuple(sources), dead_zone=top.dead_zone),
        party=company,
        enemies=enemies,
        ambush=AMBUSHERS[top.ambush],
        then=tuple(then),
        ground=ground,
        conduct=Conduct(
            runs=top.runs or heroes.runs or Conduct().runs,
            holds_back=heroes.holds_back if top.holds_back is None else top.holds_back,
        ),
    )


def _ground(entry: GroundEntry, top: GroundEntry, library: Library, file: str, where: str) -> Ground | None:
    """A later fight has the three numbers of the first, unless it gives its own, and only its own patches."""
    if (distance := entry.distance or top.distance) is None:
        for key in "width", "ceiling", "patches":
            if getattr(entry, key) not in (None, ()):
                raise RuleError(key, "needs a distance: without one the fight is in ranks")
        return None
    patches = [
        structure(raw, Stretch, library.known, file, f"{where}patches[{number}]")
        for number, raw in enumerate(entry.patches, 1)
    ]
    ground = Ground(
        distance=distance,
        ceiling=top.ceiling if entry.ceiling is None else entry.ceiling,
        patches=tuple(Patch(**asdict(each, recurse=False)) for each in patches),
    )
    return evolve(ground, width=entry.width or top.width or ground.width)


def _check_places(ground: Ground | None, creatures: Sequence[Creature]) -> None:
    taken: dict[tuple[int, int], Creature] = {}
    for each in creatures if ground else ():
        start, key = each.sheet.profile.start, "enemies" if each.side else "party"
        if start.height and not wings_of(each):
            raise RuleError(key, f"{each.name} starts {start.height} ft up, and so needs a fly speed")
        if (
            start.at is not None
            and (other := taken.setdefault((start.at, start.height), each)).side != each.side
        ):
            raise RuleError(
                key, f"{each.name} and {other.name} both start at {start.at}, and foes never share a point"
            )


def _with_house_rules(raw: Any, library: Library, file: str) -> Rulebook:
    rules = structure(
        library.merged("rules", [*library.layers["rules"], Raw(file, keys_of(raw))]),
        Rules,
        library.known,
        file,
        "rules",
    )
    book = evolve(library.book, rules=rules)
    if faults := [Fault(file, "rules", each.cause) for each in unmet_by_rules(book)]:
        raise ContentError(faults)
    return book


def _source(entry: SourceEntry, rules: Rules) -> Source:
    if entry.kind == "leyline":
        if len(entry.path) < 2 or entry.at:
            raise RuleError("path", "a leyline takes a path of two or more points, and no `at`")
    elif entry.path or (entry.at is None and not entry.carried):
        raise RuleError("at", f"a {entry.kind} takes `at = [x, y]`, and no path")
    if entry.carried and entry.kind != "lantern":
        raise RuleError("carried", "only a lantern can be carried (L1)")
    usual = rules.sources[entry.kind]
    potency = usual.potency if entry.potency is None else entry.potency
    return Source(
        kind=entry.kind,
        name=entry.name or entry.kind.capitalize(),
        path=entry.path or (entry.at or (0.0, 0.0),),
        potency=potency,
        range=entry.range or usual.reach(entry.kind, potency),
        carried=entry.carried,
        disrupted=entry.disrupted,
    )


def _profile(raw: Any, side: int, library: Library, file: str, where: str) -> Profile:
    own = {"use": raw} if isinstance(raw, str) else keys_of(raw)
    sections = ["heroes", "enemies"] if side == PARTY else ["enemies", "heroes"]
    profile: Profile = library.entry(own, sections, file, where)
    if not profile.name:
        raise RuleError("name", "is empty")
    return profile


def _add_creatures(profile: Profile, side: int, book: Rulebook, creatures: dict[str, Creature]) -> None:
    if len(creatures) + profile.count > MAX_CREATURES:
        raise RuleError("count", f"a scenario holds {MAX_CREATURES} creatures at most")
    sheet = build_sheet(profile, book)
    for _ in range(profile.count):
        creature = spawn(sheet, side, creatures, book)
        creatures[creature.id] = creature
