"""Ids, and finding what somebody meant by one."""

import unicodedata
from collections.abc import Container, Iterable
from difflib import get_close_matches


def slug(name: str) -> str:
    """Lower case with hyphens. Letters of every script stay; apostrophes vanish."""
    letters = unicodedata.normalize("NFC", name).lower().replace("'", "").replace("’", "")
    return "-".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split())


def numbered(name: str, taken: Container[str]) -> tuple[str, str]:
    """An id that is free, and the name to go with it: `wolf`, then `wolf-2`."""
    base = slug(name) or "creature"
    if base not in taken:
        return base, name
    number = 2
    while f"{base}-{number}" in taken:
        number += 1
    return f"{base}-{number}", f"{name} {number}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    close = get_close_matches(word[:80], sorted(known), n=1)
    return close[0] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a complaint, or nothing. A word cut short is likelier than one misspelt."""
    word, known = word[:80], sorted(known, key=lambda each: (len(each), each))
    longer = [each for each in known if len(word) > 3 and (each.startswith(word) or f"-{word}" in each)]
    alike = [each for each in get_close_matches(word, known) if each[:1] == word[:1]]
    close = next(iter(longer + alike + get_close_matches(word, known, cutoff=0.75)), None)
    return f' Did you mean "{close}"?' if close else ""
