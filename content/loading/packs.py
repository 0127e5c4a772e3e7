"""Finding packs, and going on without those of the user's files that are faulty."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from content.files.faults import ContentError, Fault, Faults
from content.files.paths import DATA, home, toml_files
from content.loading.library import Library, Pack

Stamps = tuple[tuple[int, int], ...]
_LOADING = Lock()
"""A screen that asks while the library loads in the background waits for that one."""


def load_library(named: Sequence[Path] = ()) -> Library:
    """The built-in content, then the user's packs, then those named here, which must be sound."""
    faults = Faults()
    packs: list[Pack] = [_built_in_pack()]
    with faults.at("", ""):
        packs += _own_packs()
    with _LOADING:
        library = _sound_part(tuple(packs), _stamps(packs[1:]), tuple(faults.found))
    if not named:
        return library
    faults, asked = Faults(), []
    for path in named:
        with faults.at(str(path), ""):
            asked.append(_pack(path))
    faults.stop_if_any()
    # A party and its scenario may both name a pack. It is laid once, at its last place.
    asked = [*{tuple(map(Path.resolve, pack)): pack for pack in reversed(asked)}.values()][::-1]
    again = {each.resolve() for pack in asked for each in pack}
    kept = [tuple(each for each in pack if each.resolve() not in again) for pack in library.packs[1:]]
    return _library((packs[0], *kept, *asked), _stamps([*kept, *asked]))


def built_in_library() -> Library:
    return _library((_built_in_pack(),), ())


@cache
def _built_in_pack() -> Pack:
    return tuple(toml_files(DATA / "core"))


def _pack(path: Path) -> Pack:
    try:
        if path.is_dir():
            return tuple(toml_files(path))
        if path.is_file():
            return (path,)
    except (OSError, ValueError):
        pass
    raise ContentError([Fault(str(path), "", "there is no such pack")])


def _own_packs() -> list[Pack]:
    """Each folder is a pack, in the order of their names. The loose files make one more, which comes last."""
    folder, packs = home() / "packs", dict[str, list[Path]]()
    for path in toml_files(folder):
        first, *deeper = path.relative_to(folder).parts
        packs.setdefault(first if deeper else "", []).append(path)
    return [tuple(packs[name]) for name in sorted(packs, key=lambda name: (not name, name))]


def _stamps(packs: Sequence[Pack]) -> Stamps:
    found = [each.stat() for pack in packs for each in pack]
    return tuple((each.st_mtime_ns, each.st_size) for each in found)


@lru_cache(maxsize=8)
def _library(packs: tuple[Pack, ...], stamps: Stamps) -> Library:
    return Library(packs)


@lru_cache(maxsize=4)
def _sound_part(packs: tuple[Pack, ...], stamps: Stamps, skipped: tuple[Fault, ...]) -> Library:
    while True:
        try:
            library = Library(packs) if packs[1:] or skipped else built_in_library()
        except ContentError as error:
            theirs = {str(each) for pack in packs[1:] for each in pack}
            if not theirs:
                raise
            faults = [each for each in error.faults if each.file in theirs] or _spoiler(packs, error)
            blamed = {each.file for each in faults}
            skipped += tuple(faults)
            packs = tuple(
                filter(None, (tuple(each for each in pack if str(each) not in blamed) for pack in packs))
            )
        else:
            library.skipped = skipped
            return library


def _spoiler(packs: tuple[Pack, ...], error: ContentError) -> list[Fault]:
    """Where only built-in entries are at fault: the first file that makes them so."""
    files = [each for pack in packs[1:] for each in pack]
    low, high = 0, len(files)
    while high - low > 1:
        middle = (low + high) // 2
        try:
            Library([packs[0], *((each,) for each in files[:middle])])
        except ContentError as sooner:
            if any(Path(each.file).is_relative_to(DATA) for each in sooner.faults):
                high, error = middle, sooner
                continue
        low = middle
    return [
        Fault(str(files[low]), "", f"spoils the built-in {each.field}: {each.cause}") for each in error.faults
    ]
