"""One page to run the fight from: each foe's figures, its likely opening, and the danger to watch for."""

from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from attrs import evolve

from engine.model.creature import Creature
from engine.rules.creatures.checks import initiative_bonus, save_bonus
from engine.rules.deeds.manoeuvres import cmb_of, cmd_of
from engine.rules.positions.line import reach_of
from engine.schema.fields import TENTHS, Save
from engine.sheets.build import build_sheet
from engine.simulation.findings import Findings
from tui.reports.encounter import encounter_report
from tui.reports.figures import Data
from tui.reports.model import Cell, Report, ReportTable
from tui.reports.verdict import brief_verdict
from tui.text.printed_figures import attack_line, changed_figures
from tui.text.sheets import defence_words, speed_words
from tui.text.words import percent

MAX_ROUTINES, LIKELY = 2, 0.15


def run_sheet(findings: Findings) -> Report:
    report = encounter_report(findings)
    tables, foes = [], []
    for leg in findings.trial.scenario.legs:
        for sheet, band in groupby(leg.enemies, lambda each: each.sheet):
            first, *others = band
            profile, figures = sheet.profile, _figures(first)
            name = " ".join([*profile.templates, profile.name])
            title = name[0].upper() + name[1:] + (f" ×{len(others) + 1}" if others else "")
            title += f", from round {profile.arrives}" if profile.arrives > 1 else ""
            notes = [*_notes(first), *_conduct(profile.name, findings, report.data)]
            tables.append(ReportTable(title, [*figures], [[*map(Cell, figures.values())]], "\n".join(notes)))
            foes.append({"name": title, "figures": figures, "notes": notes})
    verdict = brief_verdict(report.data)
    data = {key: report.data[key] for key in ("scenario", "runs", "win", "trust")}
    warnings = [each for each in report.warnings if not each.startswith("Minor")]
    data |= {"verdict": verdict, "foes": foes}
    return evolve(report, verdict=verdict, tables=tables, warnings=warnings, data=data)


def _figures(foe: Creature) -> dict[str, str]:
    sheet = foe.sheet
    return {
        "Init": f"{initiative_bonus(foe):+}",
        "HP": str(sheet.hp),
        "AC": str(foe.stats.full_ac),
        "Touch": str(foe.stats.touch_ac),
        **{save.capitalize(): f"{save_bonus(foe, save):+}" for save in get_args(Save)},
        "CMB": f"{cmb_of(foe):+}",
        "CMD": str(cmd_of(foe)),
        "Speed": speed_words(foe).replace(" ft", ""),
        "Reach": str(reach_of(foe) or sheet.profile.reach),
        **({"AP": f"{sheet.ap / TENTHS:g}"} if sheet.ap else {}),
    }


def _notes(foe: Creature) -> Iterator[str]:
    sheet, rules = foe.sheet, foe.sheet.book.rules
    usual = [
        each for each in sheet.abilities.values() if each.deed.id in (rules.melee_feat, rules.ranged_feat)
    ]
    if sheet.profile.attacks or sheet.profile.damage is None or sheet.profile.damage.high:
        yield f"Attacks: {' or '.join(attack_line(sheet, each.blows) for each in usual[:MAX_ROUTINES])}."
    powers = [each.name for each in sheet.profile.features if each.triggers or each.actions]
    powers += [each.name for each in sheet.abilities.values() if each.casting and each.casting.level]
    if powers:
        yield f"Has: {', '.join(dict.fromkeys(map(str.lower, powers)))}."
    if defences := defence_words(foe):
        yield f"Defences: {'; '.join(defences)}."
    plain = build_sheet(evolve(sheet.profile, templates=(), might=1.0), sheet.book)
    if changed := changed_figures(plain, sheet):
        yield f"Changed from its block: {changed}."


def _conduct(name: str, findings: Findings, data: Data) -> Iterator[str]:
    openers = {deed: times for (who, deed), times in sorted(findings.tally.openers.items()) if who == name}
    shares = {deed: times / sum(openers.values()) for deed, times in openers.items()}
    likely = sorted(shares, key=lambda each: -shares[each])[:3]
    if told := [f"{each.lower()} ({percent(shares[each])})" for each in likely if shares[each] >= LIKELY]:
        yield f"Opens with {' or '.join(told)}."
    if causes := [each for each in data["causes"] if each["enemy"] == name]:
        # A death weighs as much as three falls.
        worst = max(causes, key=lambda each: (round(3 * each["kills"] + each["fells"], 2), each["harm"]))
        downs = worst["kills"] + worst["fells"]
        often = f"{downs:.1f} times a fight" if downs >= 0.6 else f"once in {1 / (downs or 1):.0f} fights"
        fells = f", and drops a hero {often}" if downs >= 0.01 else ""
        yield f"Watch for its {worst['deed'].lower()}: it takes {worst['harm']:.0f} HP a fight{fells}."
