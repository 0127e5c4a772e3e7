"""Scenario files: a party, its enemies, and the land around them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import evolve, frozen

from content.library import Library, load_library
from content.places import DATA, toml_files
from content.reading.faults import ContentError, Fault, Faults
from content.reading.files import read_toml
from content.reading.structure import plain_keys, structure
from engine.camp.sources import Site, Source
from engine.creatures.arrival import arrive
from engine.creatures.build import build_sheet
from engine.creatures.creature import FOES, PARTY, Creature
from engine.errors import RuleError
from engine.names import did_you_mean, slug
from engine.rulebook.book import Rulebook
from engine.rulebook.fields import AtMost, Between, Factor, Name, Point, SourceKind
from engine.rulebook.profile import Profile
from engine.rulebook.rules import Rules
from engine.state import MOST_CREATURES, Leg, Scenario

AMBUSHERS = {None: None, "party": PARTY, "enemies": FOES}
Scenery = Literal["marches", "barrow", "fens", "steppe", "waste"]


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
class LegEntry:
    """The party travels, then sleeps, then fights: as much of that as the entry gives."""

    name: Name = ""
    at: Point | None = None
    rest: bool = False
    ambush: Literal["party", "enemies"] | None = None
    enemies: Annotated[tuple[Any, ...], AtMost(MOST_CREATURES)] = ()


@frozen(kw_only=True)
class ScenarioFile:
    """`rules`, `party` and `enemies` are read against the library, so they stay raw here."""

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
    party: Annotated[tuple[Any, ...], AtMost(MOST_CREATURES)] = ()
    enemies: Annotated[tuple[Any, ...], AtMost(MOST_CREATURES)] = ()
    then: Annotated[tuple[LegEntry, ...], AtMost(50)] = ()


def built_in_scenarios() -> Mapping[str, Path]:
    """By id, in the order of the numbers that their files begin with."""
    return {path.stem.partition("-")[2]: path for path in toml_files(DATA / "scenarios")}


def load_scenario(name: str | Path) -> Scenario:
    """By built-in id or by path. Raises `ContentError` with every fault found."""
    path = find_scenario(name)
    return read_scenario(read_toml(path), path)


def load_encounter(name: str | Path) -> Scenario:
    """A scenario that has odds to be worked out."""
    scenario = load_scenario(name)
    if not any(leg.enemies for leg in scenario.legs):
        raise ContentError([Fault(str(name), "enemies", "there are no enemies, so there is nothing to win")])
    return scenario


def find_scenario(name: str | Path) -> Path:
    path, built_in = Path(name), built_in_scenarios()
    try:
        on_disk = path.is_file() or (path.exists() and not path.is_dir())
    except (OSError, ValueError):
        on_disk = False
    if not on_disk:
        if slug(str(name)) not in built_in:
            advice = (
                did_you_mean(slug(path.stem), built_in) or " `leybound list scenarios` shows those built in."
            )
            raise ContentError([Fault(str(name), "", f"is neither a file nor a built-in scenario.{advice}")])
        path = built_in[slug(str(name))]
    return path


def read_scenario(document: dict[str, Any], path: Path) -> Scenario:
    file, faults = str(path), Faults()
    top = structure(document, ScenarioFile, lambda table: (), file)
    library = load_library([path.parent / pack for pack in top.packs])
    book = library.book
    if top.rules is not None:
        with faults.at(file, "rules"):
            book = evolve(book, rules=_house_rules(top.rules, library, file))
    sources = []
    for number, entry in enumerate(top.sources, 1):
        with faults.at(file, f"sources[{number}]"):
            sources.append(_source(entry, book.rules))
    if not top.party:
        faults.found.append(Fault(file, "party", "is missing: a scenario needs at least one hero"))

    def muster(
        entries: Sequence[Any], side: int, key: str, present: Sequence[Creature]
    ) -> tuple[Creature, ...]:
        creatures = {each.id: each for each in present}
        for number, raw in enumerate(entries, 1):
            where = f"{key}[{number}]"
            with faults.at(file, where):
                _muster(_profile(raw, side, library, file, where), side, book, creatures)
        return tuple(creatures.values())[len(present) :]

    party = muster(top.party, PARTY, "party", ())
    enemies = muster(top.enemies, FOES, "enemies", party)
    then, at = [], top.at
    for number, leg in enumerate(top.then, 1):
        at, foes = leg.at or at, muster(leg.enemies, FOES, f"then[{number}].enemies", party)
        if leg.rest or not leg.enemies:
            name = "Rest" if leg.rest else "Travel"
            then.append(Leg(name=name if leg.enemies else leg.name or name, at=at, rest=leg.rest))
        if foes:
            then.append(Leg(name=leg.name or foes[0].name, at=at, enemies=foes, ambush=AMBUSHERS[leg.ambush]))
    faults.stop_if_any()
    return Scenario(
        name=top.name or path.stem,
        text=top.text,
        idea=top.idea,
        scenery=top.scenery,
        book=book,
        site=Site(at=top.at, sources=tuple(sources), dead_zone=top.dead_zone),
        party=party,
        enemies=enemies,
        ambush=AMBUSHERS[top.ambush],
        then=tuple(then),
    )


def _table(raw: Any) -> dict[str, Any]:
    try:
        return plain_keys(raw)
    except ValueError as error:
        raise RuleError("", str(error)) from None


def _house_rules(raw: Any, library: Library, file: str) -> Rules:
    rules = structure(library.singles["rules"].fields | _table(raw), Rules, library.known, file, "rules")
    if rules.second_nature[0] > rules.second_nature[1]:
        raise RuleError("second_nature", "needs more days of casting than it allows for them")
    return rules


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
    # Bigger wells reach further (L1).
    reach = usual.range * (max(potency, 0.01) / usual.potency if entry.kind == "well" else 1)
    return Source(
        kind=entry.kind,
        name=entry.name or entry.kind.capitalize(),
        path=entry.path or (entry.at or (0.0, 0.0),),
        potency=potency,
        range=entry.range or reach,
        carried=entry.carried,
        disrupted=entry.disrupted,
    )


def _profile(raw: Any, side: int, library: Library, file: str, where: str) -> Profile:
    own = {"use": raw} if isinstance(raw, str) else _table(raw)
    fields = library.extended(own, ["heroes", "enemies"] if side == PARTY else ["enemies", "heroes"])
    profile = structure(fields, Profile, library.known, file, where)
    if not profile.name:
        raise RuleError("name", "is empty")
    return profile


def _muster(profile: Profile, side: int, book: Rulebook, creatures: dict[str, Creature]) -> None:
    if len(creatures) + profile.count > MOST_CREATURES:
        raise RuleError("count", f"a scenario holds {MOST_CREATURES} creatures at most")
    sheet = build_sheet(profile, book)
    for _ in range(profile.count):
        creature = arrive(sheet, side, creatures, book)
        creatures[creature.id] = creature
