import pytest

from tests.tui.test_cli import leybound


def plainly(*lines):
    return leybound("play", "back-to-back", "--plain", "--seed", "2", script="\n".join(lines)).stdout


def test_a_fight_and_its_camp_are_lines_of_text():
    said = plainly(*["auto"] * 12, "camp", "goto 0 0", "rest")
    assert "\x1b" not in said and "\r" not in said
    assert "Cinder Wolf dies" in said and "Day 2, at 0 0" in said


def test_a_number_is_a_choice_and_may_take_a_target():
    said = plainly("why 7", "7 Cinder Wolf 2")
    assert "7. Magic missile (2 AP)" in said and "Price: " in said
    assert "Ilva casts Magic missile on Cinder Wolf 2" in said


def test_a_slip_is_explained_and_costs_nothing():
    said = plainly("99", "1", "dance", "look")
    assert "The choices run from 1 to " in said and "Ilva is in the back rank" in said
    assert said.count("Ilva: HP 23/23  SP 13/13  MP 20/20  AP 7/7") == 2


@pytest.mark.parametrize("typed", ["\ufeffWHY 7\r\nAuto\r\n", "why 7\rauto\r"])
def test_piped_lines_may_end_in_any_way(typed):
    def told(said):
        return [line for line in said.splitlines() if not line.startswith(">")]

    assert told(plainly(typed)) == told(plainly("why 7", "auto"))
