"""The room's rules, with a clock that the test turns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content import load_scenario
from content.loading.packs import load_library
from content.storage.rooms import RoomNotes, room_path
from engine import Refusal
from engine.game.seats import ENEMIES
from tests.scene import brann, ilva, post, scenario
from tests.table import ANVIL, Table
from tui.phones.pages import Pages
from tui.play.room.game import SharedGame
from tui.play.room.guests import MAX_GUESTS
from tui.play.room.opening import open_room
from tui.play.room.room import Room
from tui.play.room.table import SharedTable


class Night:
    def __init__(self, activity=None, **seats):
        self.now = 0.0
        self.room = Room(RoomNotes(code="MOSS"), room_path(0), lambda: self.now)
        duel = (
            [brann(initiative=60, hp=50, attack=90, damage="5"), ilva(initiative=30, hp=50)],
            post(initiative=-30),
        )
        self.game = activity or SharedGame.of_scenario(scenario(*duel), "duel", 1)
        self.room.play(self.game)
        self.pages, self.secrets = Pages(self.room), {}
        for name, seat in seats.items():
            self.join(name, seat)

    def join(self, name, seat=""):
        self.secrets[name] = self.room.admit(name)
        self.room.connect(guest := self.room.guests.with_secret(self.secrets[name]), 1)
        setattr(self, name, guest)
        if seat:
            self.tap(guest, "sit", seat)

    def tap(self, guest, action, value=""):
        self.room.tap(guest, self.room.stamp(guest), action, value)

    def do(self, guest):
        self.tap(guest, "do", self.room.hand(guest).key)

    def wait(self, seconds):
        self.now += seconds
        self.room.tick()

    def page(self, guest):
        page = self.pages.page(guest)
        return " ".join([page.call, *page.parts.values()])


def begun(**seats):
    night = Night(**seats)
    night.game.begin()
    return night


def test_it_begins_when_every_seat_is_taken_and_no_seat_is_taken_twice():
    night = Night(ana="brann", bo="brann", cy="ilva")
    assert not night.game.begun and "ana has that seat" in night.page(night.bo)
    night.tap(night.bo, "begin")
    assert not night.game.begun
    night.tap(night.bo, "sit", ENEMIES)
    assert "Your turn, Brann" in night.page(night.ana) and "Your turn" not in night.page(night.cy)


def test_two_taps_or_a_stale_one_act_once_and_nobody_acts_for_another():
    night = begun(ana="brann", bo="ilva", cy="")
    night.tap(night.ana, "pick", "0 0")
    tap = night.room.stamp(night.ana), "do", night.ana.hand.key
    for guest in night.bo, night.cy:
        night.tap(guest, "auto")
        night.room.tap(guest, *tap)
    assert night.game.state.turns == 1
    night.room.tap(night.ana, *tap)
    night.room.tap(night.ana, *tap)
    assert (night.game.state.active, night.game.state.turns) == ("ilva", 2)


def test_paying_hp_asks_first_and_a_repeated_tap_is_no_answer():
    night = Night(
        SharedGame.of_scenario(scenario(brann(initiative=60, hp=20, start={"sp": 0}), post()), "", 1),
        ana="brann",
    )
    night.tap(night.ana, "begin")
    night.tap(night.ana, "pick", "0 0")
    key = night.ana.hand.key
    night.tap(night.ana, "do", key)
    night.tap(night.ana, "do", key)
    assert "pays 1 HP" in night.page(night.ana) and night.game.state.creatures["brann"].hp == 20
    night.do(night.ana)
    assert night.game.state.creatures["brann"].hp == 19


def test_tactics_play_a_free_seat_soon_and_a_slow_one_late_and_wait_for_an_empty_room():
    night = begun(ana="brann")
    night.wait(59)
    assert night.game.state.active == "brann"
    night.wait(2)
    night.wait(2)
    assert night.game.session.game.version == 2 and "for ana" in night.page(night.ana)
    night.room.connect(night.ana, -1)
    night.wait(600)
    assert night.game.session.game.version == 2 and night.ana.seat == "brann"


def test_a_freed_seat_can_be_taken_in_mid_fight():
    night = begun(ana="brann", bo="")
    night.room.free(night.ana)
    night.tap(night.bo, "sit", "brann")
    assert night.game.player is night.bo


def test_the_room_is_capped_and_forgets_those_who_have_gone():
    night = Night()
    for number in range(MAX_GUESTS):
        night.join(f"g{number}")
    with pytest.raises(Refusal, match="full"):
        night.join("late")
    night.room.connect(night.g3, -1)
    night.join("late")
    night.room.connect(night.g4, -1)
    night.wait(121)
    assert len([*night.room.guests]) == MAX_GUESTS - 1


def test_names_stay_text_and_are_told_apart():
    night = Night()
    names = [
        night.room.guests.with_secret(night.room.admit(each)).name
        for each in ("Bo", " bo ", "\x1b[2J\u202e<b>\ud800")
    ]
    assert names == ["Bo", "bo 2", "[2J<b>"]
    night.join("<i>", "brann")
    assert "<i>" not in night.page(getattr(night, "<i>"))


def test_hidden_numbers_reach_only_the_player_of_the_foes():
    night = begun(ana="brann", bo=ENEMIES)
    night.game.hide(True)
    night.tap(night.ana, "pick", "0 0")
    assert "900" not in night.page(night.ana) and "% to hit" not in night.page(night.ana)
    assert "900/900" in night.page(night.bo)


def test_a_killed_host_resumes_with_the_same_code_seats_and_turn():
    night = begun(ana="brann", bo="ilva")
    night.tap(night.ana, "auto")
    night.wait(0)
    room = open_room(0)
    assert (room.code, room.activity.player) == ("MOSS", room.guests.with_secret(night.secrets["bo"]))
    assert room.activity.state.creatures["post"].hp == night.game.state.creatures["post"].hp
    assert night.secrets["bo"] not in room_path(0).read_text()
    assert open_room(0, source="another").activity is None and not [*open_room(0, "OTHER").guests]


def test_the_room_votes_its_way_through_a_short_expedition():
    night = Night(SharedGame.of_expedition(load_library().book, 2), ana="brann", bo="", cy="")
    night.tap(night.ana, "begin")
    wanted = night.game.ballot()[1].make("").stop
    for guest, at in (night.ana, "0"), (night.bo, "1"):
        night.tap(guest, "vote", at)
    night.wait(1)
    assert "Chosen by <bdi>bo" in night.page(night.cy)
    night.tap(night.cy, "vote", "1")
    night.wait(0)
    assert night.game.run.ahead == wanted
    night.room.save = lambda: None
    while not night.game.ended:
        night.wait(200)
        assert night.page(night.ana)
    assert night.game.run.land == 0 and "Play again" in night.page(night.ana)


@pytest.mark.parametrize("name", ["the-ogres-supper", "one-plank-wide", "the-last-word"])
def test_any_taps_are_taken_or_refused(name):
    actions = [
        "again",
        "tab",
        "pick",
        "pick",
        "aim",
        "back",
        "do",
        "do",
        "words",
        "auto",
        "vote",
        "total",
        "undo",
    ]
    values = [
        "",
        "0",
        "1",
        "3",
        "0 0",
        "0 1",
        "0 2",
        "1 0",
        "-1",
        "²",
        "9" * 99,
        "@5,0",
        "@x",
        "ogre",
        "hurl fire",
        "\ud800",
    ]
    night = Night(SharedGame.of_scenario(load_scenario(name), name, 1))
    for number, seat in enumerate(night.game.seats()):
        night.join(f"g{number}", seat.id)

    @given(
        st.lists(
            st.tuples(st.sampled_from(actions), st.sampled_from(values)),
            max_size=5,
        )
    )
    def check(taps):
        guest = night.room.activity.player or night.g0
        for action, value in taps:
            night.do(guest) if action == "do" else night.tap(guest, action, value)
            assert night.page(guest)

    check()


def at_a_real_table():
    table = Table(
        [ilva(start={"ap": 9}), brann()], [post(hp=777), {"use": "hexer", "initiative": -30}], rules=ANVIL
    )
    table.fight(60, 50).enter(":hide hexer; !a secretly cursed; !c shaken")
    return table, Night(SharedTable(table.tracker), ana="ilva")


def test_the_players_see_the_order_and_nothing_that_the_gm_hides():
    table, night = at_a_real_table()
    assert "Your turn, Ilva" in (page := night.page(night.ana)) and "Post" in page and "4 AP, Will 13" in page
    table.enter("n; n; n")
    assert "The GM's turn" in (later := night.page(night.ana))
    assert not any(secret in (page + later).lower() for secret in ("hexer", "777", "cursed", "shaken"))


def test_a_player_casts_with_their_own_roll_while_the_gm_goes_on():
    table, night = at_a_real_table()
    night.tap(night.ana, "pick", "fireball")
    tap = night.room.stamp(night.ana), "do", night.ana.hand.key
    table.enter("9c")
    night.room.tap(night.ana, *tap)
    assert "Will save for the reserve, DC 13" in night.page(night.ana) and table.ilva.ap == 90
    night.tap(night.ana, "total", "12")
    night.room.tap(night.ana, *tap)
    assert (table.ilva.ap, table.ilva.fatigue, table.post.hp) == (50, 1, 768)
    assert "burn +3" in night.page(night.ana)


def test_a_guest_in_a_new_browser_has_time_to_retake_the_seat_that_the_host_frees():
    night = begun(Ana="brann", Bo="ilva")
    night.room.connect(night.Ana, -1)
    night.room.free(night.Ana)
    night.wait(15)
    night.join("Ana", "brann")
    assert "Your turn, Brann" in night.page(night.Ana) and night.Ana.name == "Ana"


def test_a_tied_vote_is_announced():
    night = Night(SharedGame.of_expedition(load_library().book, 1), Ana="", Bo="")
    night.game.begin()
    second = night.game.ballot()[1].name
    night.tap(night.Ana, "vote", "1")
    night.tap(night.Bo, "vote", "0")
    night.wait(1)
    assert f"A tie, so the first vote wins: {second}." in [each.text for each in night.game.session.lines]


def test_a_resumed_turn_has_its_whole_time_even_if_the_phone_is_back_before_the_first_tick():
    night = begun(Ana="brann")
    night.now = 5000
    night.room.play(SharedGame.resumed(*night.game.saved(RoomNotes(code="MOSS"))))
    night.wait(1)
    assert "Your turn, Brann" in night.page(night.Ana)


def test_numbers_that_were_hidden_stay_so_when_the_fight_is_played_again():
    night = begun(ana="brann")
    night.game.hide(True)
    night.game.again()
    assert night.room.activity is not night.game and night.room.activity.hidden
