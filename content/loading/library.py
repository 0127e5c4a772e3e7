"""The built-in content and the packs laid over it, read into one rulebook."""

from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

from attrs import evolve, frozen

from content.files.built_in import read_built_in
from content.files.faults import Fault, Faults
from content.files.paths import DATA
from content.files.reading import read_toml
from content.files.structure import plain_key, plain_keys, structure
from content.loading.on_demand import OnDemand
from content.loading.requirements import Unmet, unmet_by_callings, unmet_by_rules
from content.loading.sprites import sprites
from content.loading.templates import filled_in
from engine.errors import RuleError
from engine.model.sheet import Sheet
from engine.names import did_you_mean, slug
from engine.schema.book import Rulebook
from engine.schema.classes import CastingTable, Class
from engine.schema.composer import Improvising, Lexicon, Material, Scale, Twist, Working
from engine.schema.conditions import Alteration, Condition
from engine.schema.deeds import Feat, Spell
from engine.schema.features import Feature, Knack, Stop
from engine.schema.fields import Rank
from engine.schema.gear import Item, Relic, Template, Trait
from engine.schema.journey import Calling, Difficulty, Journey, Land, RoadEvent, Start, Vow
from engine.schema.profile import Profile
from engine.schema.progression import Companion, Progression
from engine.schema.rules import Rules
from engine.sheets.build import build_sheet
from engine.sheets.spawning import spawn

MAX_USES = 20

Pack = tuple[Path, ...]


@frozen
class Vocabulary:
    damage_types: tuple[str, ...] = ()
    creature_kinds: tuple[str, ...] = ()
    weapon_qualities: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()


SECTIONS: dict[str, type[Any]] = {
    "tables": CastingTable,
    "classes": Class,
    "progressions": Progression,
    "companions": Companion,
    "templates": Template,
    "conditions": Condition,
    "alterations": Alteration,
    "features": Feature,
    "feats": Feat,
    "spells": Spell,
    "traits": Trait,
    "relics": Relic,
    "items": Item,
    "heroes": Profile,
    "enemies": Profile,
    "workings": Working,
    "materials": Material,
    "scales": Scale,
    "twists": Twist,
    "lands": Land,
    "events": RoadEvent,
    "callings": Calling,
    "difficulties": Difficulty,
    "vows": Vow,
    "starts": Start,
}
"""Tables of entries. A later pack's entry replaces an earlier one with the same id."""

SINGLES: dict[str, type[Any]] = {
    "rules": Rules,
    "improvising": Improvising,
    "lexicon": Lexicon,
    "journey": Journey,
}
"""Single tables. A later file changes only the keys that it gives."""

GROWING = ("lexicon", "vocabulary")
"""A later file adds to their lists."""

DISPLACES: Mapping[str, tuple[str, ...]] = {
    "class": ("classes",),
    "classes": ("class", "level"),
    "damage": ("attacks",),
    "level": ("stamina_points", "magic_points"),
    "stamina_points": ("magic_points",),
    "magic_points": ("stamina_points",),
}
"""A field that adjusts a creature, and the creature's own fields that would overrule or contradict it."""


class Raw(NamedTuple):
    file: str
    fields: dict[str, Any]

    @property
    def built_in(self) -> bool:
        return _is_built_in(self.file)


@lru_cache(maxsize=256)
def _is_built_in(file: str) -> bool:
    return Path(file).is_relative_to(DATA)


def is_scenario(document: Mapping[str, Any]) -> bool:
    top = {plain_key(key): value for key, value in document.items()}
    return not top.keys().isdisjoint(("party", "then", "sources")) or isinstance(top.get("enemies"), list)


class Library:
    """`book` is what the engine plays with; the rest lets a scenario refer to it."""

    def __init__(self, packs: Sequence[Pack], *, thorough: bool = False) -> None:
        self.packs = tuple(packs)
        self.raw: dict[str, dict[str, Raw]] = {section: {} for section in SECTIONS}
        self.layers: dict[str, list[Raw]] = {section: [] for section in (*SINGLES, "vocabulary", "rulesets")}
        self.scenarios: list[Path] = []
        self.skipped: tuple[Fault, ...] = ()
        """What is wrong with those of the user's files that were left out."""
        self._thorough = thorough
        """Nothing of the built-in content is taken on trust."""
        self._shaken = thorough
        """A pack has changed something that built-in entries rest on, so all of them must be tried."""
        faults = Faults()
        for pack in packs:
            given: dict[str, str] = {}
            for path in pack:
                with faults.at(str(path), ""):
                    read = read_built_in if path.is_relative_to(DATA) else read_toml
                    self._gather(path, read(path), given, faults)
        words = self._single("vocabulary", Vocabulary, faults)
        kinds, types, qualities, tags = (
            tuple(map(slug, each))
            for each in (words.creature_kinds, words.damage_types, words.weapon_qualities, words.tags)
        )
        self.words = {
            "damage types": types,
            "creature kinds": kinds,
            "weapon qualities": qualities,
            "tags": tags,
            "stops": get_args(Stop),
            "knacks": get_args(Knack),
            "ranks": get_args(Rank),
            "keywords": tuple(map(slug, words.keywords)),
            "alignments": ("good", "evil", "lawful", "chaotic", "neutral"),
            "immunities": (*types, *tags, *self.raw["conditions"]),
        }
        self.book = self._read_book(faults)

    @property
    def files(self) -> list[Path]:
        """All that were read, even those that were left out as faulty."""
        found = [path for pack in self.packs for path in pack if path not in self.scenarios]
        return found + [Path(fault.file) for fault in self.skipped]

    def known(self, table: str) -> Collection[str]:
        if table == "sprites":
            return sprites()
        return self.raw[table] if table in self.raw else self.words[table]

    def is_built_in(self, section: str, id: str) -> bool:
        return id in self.raw[section] and self.raw[section][id].built_in

    def _gather(self, path: Path, document: dict[str, Any], given: dict[str, str], faults: Faults) -> None:
        if is_scenario(document):
            self.scenarios.append(path)
            return
        file = str(path)
        for section, body in keys_of(document).items():
            with faults.at(file, section):
                if section in SECTIONS and _is_built_in(file) and not self._thorough:
                    # The tests vouch for its spelling, and that no id comes twice.
                    for id, fields in body.items():
                        self._enter(section, id, Raw(file, fields))
                elif section in SECTIONS:
                    for id, fields in keys_of(body, slug).items():
                        with faults.at(file, f"{section}.{id}"):
                            if (other := given.setdefault(f"{section}.{id}", file)) != file:
                                raise RuleError("", f"is a duplicate: {other} has this id too")
                            self._enter(section, id, Raw(file, keys_of(fields)))
                elif section in self.layers:
                    self.layers[section].append(layer := Raw(file, keys_of(body)))
                    self._shaken |= not layer.built_in
                else:
                    advice = did_you_mean(section, [*SECTIONS, *self.layers])
                    raise RuleError("", f"is no section of content.{advice}")

    def _enter(self, section: str, id: str, raw: Raw) -> None:
        """An entry that uses its own id adjusts the one that it replaces."""
        earlier, fields = self.raw[section].get(id), raw.fields
        if (earlier and section != "enemies") or section in ("classes", "callings"):
            self._shaken |= not raw.built_in
        if earlier and slug(str(fields.get("use"))) == id:
            fields = _over(earlier.fields, {key: each for key, each in fields.items() if key != "use"})
        elif section != "tables":
            fields = {"name": id.replace("-", " ").capitalize()} | fields
        self.raw[section][id] = Raw(raw.file, fields)

    def extended(
        self, fields: dict[str, Any], sections: Sequence[str], seen: Sequence[Raw] = ()
    ) -> dict[str, Any]:
        """An entry's fields over those of the entry that it `use`s."""
        if "use" not in fields:
            return fields
        own = dict(fields)
        id = slug(str(own.pop("use")))
        entries = ChainMap(*(self.raw[section] for section in sections))
        if id not in entries:
            raise RuleError("use", f'"{id[:80]}" is not among the {sections[0]}.{did_you_mean(id, entries)}')
        if any(entries[id] is each for each in seen):
            raise RuleError("use", f'"{id}" leads round in a circle: a cycle of use')
        if len(seen) > MAX_USES:
            raise RuleError("use", f"goes more than {MAX_USES} entries deep")
        base = self.extended(entries[id].fields, sections, [*seen, entries[id]])
        drawn = id in sprites() and SECTIONS[sections[0]] is Profile
        return _over({"sprite": id} | base if drawn else base, own)

    def entry(
        self, fields: dict[str, Any], sections: Sequence[str], file: str, where: str, id: str = ""
    ) -> Any:
        """Raises `ContentError` with every fault of its own, even where what it uses is not to be found."""
        faults, kind = Faults(), SECTIONS[sections[0]]
        whole = None
        with faults.at(file, where):
            whole = self.extended(fields, sections)
        own = {key: each for key, each in fields.items() if key != "use"} if whole is None else whole
        if "features" in own and kind not in (Progression, Companion):  # theirs are ids with levels
            own = own | {"features": self._features(own["features"], file, where, faults)}
        with faults.at(file, where):
            own = filled_in(own) if kind is Feature else own
            entry = structure(own if kind is Profile else own | {"id": id}, kind, self.known, file, where)
        if whole is None:
            faults.found = [each for each in faults.found if each.cause != "is missing"]
        faults.stop_if_any()
        return entry

    def _features(self, listed: Any, file: str, where: str, faults: Faults) -> list[dict[str, Any]]:
        """Each is an id, a table that uses one and gives its parameters, or a whole feature."""
        found = []
        for number, raw in enumerate(_listed(listed), 1):
            with faults.at(file, f"{where}.features[{number}]"):
                own = {"use": raw} if isinstance(raw, str) else keys_of(raw)
                id = slug(str(own.get("use") or own.get("name", "feature")))
                found.append({"id": id, "name": "Feature"} | filled_in(self.extended(own, ["features"])))
        return found

    def merged(self, section: str, layers: Sequence[Raw] = ()) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        layers = layers or self.layers[section]
        if section == "rules":
            # A ruleset's own keys go under those of any pack or scenario, which may adjust it (H).
            ruleset = next(each.fields["ruleset"] for each in layers[::-1] if "ruleset" in each.fields)
            preset = self.merged("rulesets").get(slug(str(ruleset)), {})
            layers = [layers[0], Raw(layers[0].file, preset if isinstance(preset, dict) else {}), *layers[1:]]
        for layer in layers:
            for key, value in layer.fields.items():
                if section in GROWING and isinstance(fields.get(key), list):
                    value = [*fields[key], *_listed(value)]
                elif isinstance(value, dict) and isinstance(fields.get(key), dict):
                    value = fields[key] | value
                fields[key] = value
        return fields

    def _single(self, section: str, kind: type[Any], faults: Faults) -> Any:
        """Each file is tried by itself first, so that a fault is laid at the right door."""
        core, *later = self.layers[section]
        sound = [core]
        for layer in later:
            with faults.at(layer.file, section):
                alone = layer.fields if section in GROWING else self.merged(section, [core, layer])
                structure(alone, kind, self.known, layer.file, section)
                sound.append(layer)
        return structure(self.merged(section, sound), kind, self.known, sound[-1].file, section)

    def _read_book(self, faults: Faults) -> Rulebook:
        parts: dict[str, Any] = {section: {} for section in SECTIONS}
        parts |= {section: self._single(section, kind, faults) for section, kind in SINGLES.items()}
        for section, id, raw in self._entries(SECTIONS):
            if self._shaken or not self._vouched_for(section, id):
                with faults.at(raw.file, f"{section}.{id}"):
                    parts[section][id] = self._read_entry(section, id)
        later: dict[str, Any] = (
            {}
            if self._shaken
            else {section: self._on_demand(section, parts[section]) for section in SECTIONS}
        )
        book = Rulebook(**(parts | later), damage_types=tuple(self.words["damage types"]))
        for section, id, raw in self._entries(["feats", "spells"], parts):
            with faults.at(raw.file, f"{section}.{id}"):
                parts[section][id].hold_to(book.rules)
                twin = self.raw["spells" if section == "feats" else "feats"].get(id)
                # A built-in twin may be newer than the pack, and only a creature with both is at fault.
                if twin and not raw.built_in and not twin.built_in:
                    raise RuleError("", "is the id of both a feat and a spell")
        if not self._shaken:
            # Else a creature would read a faulty entry again, and its faults would be told twice.
            faults.stop_if_any()
            self._try_creatures(book, parts, faults)
        else:
            try:
                unmet = [self._blamed(each) for each in unmet_by_rules(book)]
            except KeyError:
                faults.stop_if_any()  # it names an entry whose own fault is reported
                raise
            faults.found += unmet
            if not unmet:
                self._try_creatures(book, parts, faults)
            if not faults.found:
                faults.found += [self._blamed(each) for each in unmet_by_callings(book)]
        faults.stop_if_any()
        return book

    def _vouched_for(self, section: str, id: str) -> bool:
        """The tests vouch for a built-in entry that uses none of a pack's, so it is read on demand."""
        for _ in range(MAX_USES):
            raw = self.raw[section].get(id) or self.raw["heroes"].get(id) or self.raw["enemies"].get(id)
            if not (raw and raw.built_in):
                return False
            if "use" not in raw.fields:
                break
            id = slug(str(raw.fields["use"]))
        return True

    def _on_demand(self, section: str, read: dict[str, Any]) -> OnDemand[Any]:
        return OnDemand(self.raw[section], lambda id: read.get(id) or self._read_entry(section, id))

    def _read_entry(self, section: str, id: str) -> Any:
        raw, creature = self.raw[section][id], SECTIONS[section] is Profile
        sections = [section, "heroes", "enemies"] if creature else [section]
        entry = self.entry(raw.fields, sections, raw.file, f"{section}.{id}", id)
        return evolve(entry, sprite=entry.sprite or id) if creature else entry

    def _blamed(self, unmet: Unmet) -> Fault:
        """At the first of its places that a pack wrote."""
        for place in unmet.places:
            section, _, id = place.partition(".")
            raw = self.raw[section].get(id) if id else self.layers[section][-1]
            if raw and not raw.built_in:
                return Fault(raw.file, place, unmet.cause)
        return Fault(str(DATA / "core"), unmet.places[0], unmet.cause)

    def _try_creatures(self, book: Rulebook, parts: dict[str, Any], faults: Faults) -> None:
        for section, id, raw in self._entries(["heroes", "enemies"], parts):
            with faults.at(raw.file, f"{section}.{id}"):
                try:
                    spawn(build_sheet(parts[section][id], book), 0, (), book)
                except KeyError:
                    if not faults.found:  # else it names an entry whose own fault is reported
                        raise
                except RuleError:
                    if section == "enemies" or not raw.built_in:
                        raise
                    # A pack's tables may leave a ready hero with too many spells, which is no fault.
                    del parts[section][id]

    def _entries(
        self, sections: Collection[str], among: Mapping[str, Any] | None = None
    ) -> Iterator[tuple[str, str, Raw]]:
        for section in sections:
            for id, raw in self.raw[section].items():
                if among is None or id in among[section]:
                    yield section, id, raw

    def try_out(self, document: dict[str, Any], id: str) -> Sheet:
        """The sheet of one enemy in a pack that holds only it, without loading the pack."""
        fields = document["enemies"][id]

        def known(table: str) -> Collection[str]:
            return {id, *self.known(table)} if table == "enemies" else self.known(table)

        faults = Faults()
        features = self._features(fields.get("features", []), "", "", faults)
        faults.stop_if_any()
        profile = structure(fields | {"features": features}, Profile, known, "")
        return build_sheet(profile, evolve(self.book, enemies={**self.book.enemies, id: profile}))


def _over(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Feats and features add up, and other fields replace. So does a feature that is listed again."""
    displaced = {other for key in own for other in DISPLACES.get(key, ())}
    whole = {key: value for key, value in base.items() if key not in displaced} | own
    if "feats" in own and "feats" in base:
        whole["feats"] = [*_listed(base["feats"]), *_listed(own["feats"])]
    if "features" in own and "features" in base:
        again = set(map(_used, _listed(own["features"]))) - {""}
        kept = [each for each in _listed(base["features"]) if _used(each) not in again]
        whole["features"] = [*kept, *_listed(own["features"])]
    return whole


def _used(feature: Any) -> str:
    if isinstance(feature, dict):
        feature = next((value for key, value in feature.items() if plain_key(key) == "use"), "")
    return slug(str(feature))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def keys_of(raw: Any, *spelling: Any) -> dict[str, Any]:
    try:
        return plain_keys(raw, *spelling)
    except ValueError as error:
        raise RuleError("", str(error)) from None
