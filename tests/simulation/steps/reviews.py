"""Pressing Review on a final board, and Practise on the review."""

from tests.simulation import users
from tests.simulation.steps import need, step
from tests.simulation.steps.choosing import may_play, someone
from tests.simulation.steps.tries import attempt, may_attempt
from tests.simulation.timeline import Condition


@step(3, then=["start_a_race", "play_a_try", "faults"])
async def review(world):
    """In a channel, whoever presses it may not have played."""
    finished = [
        round
        for round in world.tally.rounds.values()
        if round.is_over
        and round.final_board.control("review.open")
        and (round.is_solo or round.channel_id == world.channel.id)
    ]
    round = world.rng.choice(need(finished)[-3:])
    need(world.is_reachable and not world.timeline.holds(Condition.KICKED, round.server.id))
    person = round.attempt.person if round.is_solo else someone(world)
    need(may_play(world, person))
    actor = users.actor_in(world, person, round.channel_id)
    answer = await users.answer_to(world, await users.press(world, actor, round.final_board, "review.open"))
    if not answer:
        return
    world.tally.reviews.append((round, person, answer))
    if answer.control("review.practise") and may_attempt(world, person) and world.rng.random() < 0.4:
        if round.is_solo:
            await attempt(world, person, answer, "review.practise", "review", round.server)
        else:
            await _practise_in_the_channel(world, person, actor, round, answer)


async def _practise_in_the_channel(world, person, actor, round, review):
    """Solve one word, and leave the rest to run beside whatever the channel does next."""
    board = await users.answer_to(world, await users.press(world, actor, review, "review.practise"))
    if not (board and board.is_live):
        return
    if not board.is_private:
        world.complain("practice_is_private", f"everyone can see {person}'s practice after {round}")
    letters = sorted(filter(str.isalpha, board.text.splitlines()[0].lower()))
    # The Review of a round that was stopped before it was shown is that of an earlier round.
    here = [each for each in world.tally.rounds.values() if each.channel_id == round.channel_id]
    reviewed = [round] if round.live_boards else here
    if not (words := [word for each in reviewed for word in each.board_words if sorted(word) == letters]):
        world.complain("practice_is_of_the_rounds_words", f"{round} has no word of the letters {letters}")
    elif world.is_reachable:
        await users.fill_form(world, actor, await users.press(world, actor, board, "guess.ask"), words[0])
