"""A pupil's private board: the word that they are on, and at the end their own mistakes."""

from discord import ButtonStyle

from cogs.contests.assignments.card import title_of
from cogs.ui.names import escaped
from cogs.ui.scene import Scene
from cogs.ui.screen import (
    DONE,
    Screen,
    code_block,
    dotted,
    in_pages,
    lines,
    page_buttons,
    page_label,
    paragraphs,
)
from cogs.ui.text import spaced_to_fit
from engine.game import Ending
from engine.messages import tr, trn
from engine.quiz.game import Judged, Mark, Quiz
from engine.quiz.puzzles import Question

MISTAKES_PER_PAGE = 6  # so that a page fits a phone, and Discord's limit whatever was typed


def draw(scene: Scene[Quiz]) -> Screen:
    quiz = scene.game
    if quiz.ending:
        return final(scene)
    question = quiz.current.question
    text = paragraphs(
        verdict(quiz, quiz.latest) if quiz.latest else _instruction(quiz),
        lines(asking(quiz), code_block([spaced_to_fit(question.letters), blank_for(question)])),
    )
    buttons = (
        scene.guess_button(),
        scene.button(tr("Spell"), "race.spell"),
        scene.button(tr("Skip"), "assignment.skip", quiz.number),
    )
    return Screen(text, title_of(quiz.puzzle), rows=(buttons,))


def asking(quiz: Quiz) -> str:
    """Which word the pupil is on, and its meaning."""
    clue = quiz.current.question.clue
    number = tr("Word {number} of {count}", number=quiz.number, count=len(quiz.marks))
    return lines(f"**{number}**", f"💡 {escaped(clue)}" if clue else "")


def blank_for(question: Question) -> str:
    return question.entry.after_article("_" * len(question.letters))


def verdict(quiz: Quiz, mark: Mark) -> str:
    """What came of the latest answer to a question."""
    judged, typed = mark.answers[-1]
    if judged is Judged.OTHER_WORD:
        return tr("🔁 {word}: a word, but not this one. That costs you nothing.", word=escaped(typed))
    if mark.is_right:
        return f"✅ {_answer(mark)}"
    if mark.is_missed:
        return tr("❌ It was {answer}", answer=_answer(mark))
    if quiz.has_right_letters(mark.question, typed):
        return tr("❌ {word}: check the accents. You have one more try.", word=escaped(typed))
    return tr("❌ {word}: not right. You have one more try.", word=escaped(typed))


def score(quiz: Quiz) -> str:
    return trn(
        "You spelt **{right} of {count}** word rightly.",
        "You spelt **{right} of {count}** words rightly.",
        len(quiz.marks),
        right=quiz.right,
    )


def final(scene: Scene[Quiz], page: int = 0) -> Screen:
    quiz = scene.game
    pages = in_pages([mark for mark in quiz.marks if mark.is_mistake], MISTAKES_PER_PAGE)
    unreached = len(quiz.marks) - quiz.done
    left = trn("It ended with {count} word to go.", "It ended with {count} words to go.", unreached)
    is_perfect = quiz.ending is Ending.COMPLETED and not pages
    text = paragraphs(
        lines(score(quiz), left if unreached else "", tr("🎉 No mistakes!") if is_perfect else ""),
        lines(tr("**Your mistakes**"), *map(_mistake, pages[page])) if pages else "",
        "" if quiz.puzzle.practice else tr("-# Your teacher has your answers. Practice doesn't change them."),
    )
    # A board is known by a control that names its round, so it has this button even with no mistake.
    label = tr("Practise all") if is_perfect else tr("Practise")
    practise = scene.button(label, "assignment.practise", style=ButtonStyle.primary)
    turn = page_buttons(page, len(pages), "assignment.turn", scene.record.id)
    footer = page_label(page, len(pages)) if turn else ""
    return Screen(text, title_of(quiz.puzzle), footer, DONE, rows=((practise, *turn),))


def _instruction(quiz: Quiz) -> str:
    return lines(
        tr("Press **Guess** to type the word, or **Spell** to tap its letters. You have two tries at each."),
        tr("The accents must be right.") if quiz.puzzle.needs_accents else "",
    )


def _answer(mark: Mark) -> str:
    entry = mark.question.entry
    return dotted(f"**{escaped(entry.after_article(entry.spelling))}**", escaped(entry.meaning))


def _mistake(mark: Mark) -> str:
    wrong = ", ".join(map(escaped, mark.typed(Judged.WRONG)))
    note = tr("You wrote {words}", words=wrong) if wrong else tr("You skipped it")
    return lines(f"{'☑️' if mark.is_right else '❌'} {_answer(mark)}", f"-# {note}")
