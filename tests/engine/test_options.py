from engine.games.jotto.levels import Level
from engine.games.jotto.puzzles import JottoOptions
from engine.games.twist.puzzles import TwistOptions
from engine.games.wheel.puzzles import WheelOptions
from engine.options import given


def test_with_nothing_saved_the_rules_apply():
    assert TwistOptions.resolve() == TwistOptions(seconds=60, size=6, rounds=1)
    assert WheelOptions.resolve() == WheelOptions(minutes=10, shading=False, type="all", text="medium")
    assert JottoOptions.resolve() == JottoOptions(level="normal", autoscore=False)


def test_a_command_overrides_a_player_who_overrides_the_server():
    server = {"minutes": 5, "shading": True, "text": "large"}
    player = {"minutes": 20, "type": "nine"}
    command = given(minutes=None, shading=False)
    assert WheelOptions.resolve(server, player, command) == WheelOptions(
        minutes=20, type="nine", text="large"
    )


def test_a_saved_option_that_the_game_lacks_is_ignored():
    assert TwistOptions.resolve({"level": "easy", "size": 7}) == TwistOptions(size=7)


def test_every_level_can_be_chosen():
    assert tuple(JottoOptions.declared()["level"].allowed) == tuple(Level)
