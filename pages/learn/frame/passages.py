"""The blocks of a lesson's Markdown that a reader works with: guesses, exercises and code."""

import re

from markupsafe import Markup, escape

from components.lesson.prose import Block, Option, Renderer, options_of

_FOLDED = Markup('<details class="{}"><summary>{}</summary>{}</details>')
_ANSWER = Markup(
    '<label class="written">{}<textarea class="form-control" data-answer="{}"></textarea></label>'
)


def guess(block: Block, prose: Renderer, *, homework: bool) -> Markup:
    question, answer = block.halves()
    prompt = Markup('<span class="eyebrow">Guess first</span> {}').format(prose.inline(question))
    if homework:
        return Markup('<div class="guess">{}{}</div>').format(
            prompt, _ANSWER.format("Your guess", f"guess-{block.title}")
        )
    reveal = Markup(' <span class="reveal">Reveal</span>')
    return _FOLDED.format("guess", prompt + reveal, prose.html(answer))


def folded(block: Block, prose: Renderer) -> Markup:
    return _FOLDED.format("folded", prose.inline(block.title), prose.html(block.body))


def exercise(block: Block, number: int, prose: Renderer, *, homework: bool) -> Markup:
    """For homework, nothing that tells the answer is sent to the browser."""
    asked, solution = block.halves()
    question, options = options_of(asked)
    name = f"exercise-{number}"

    def choice(position: int, option: Option) -> Markup:
        tone, verdict = ("good", "Yes.") if option.is_right else ("warning", "Not quite.")
        feedback = Markup('<p class="callout {}"><b>{}</b> {}</p>').format(
            tone, verdict, prose.inline(option.feedback)
        )
        return Markup(
            '<div class="option" aria-live="polite"><label><input type="radio" name="{0}" '
            'value="{1}" data-answer="{0}"> <span>{2}</span></label>{3}</div>'
        ).format(name, position, prose.inline(option.text), "" if homework else feedback)

    ending = (
        _ANSWER.format("Your reasoning", f"{name}-reasoning")
        if homework
        else _FOLDED.format("solution", "Worked solution", prose.html(solution))
    )
    return Markup('<fieldset class="exercise panel"><legend>{}. {}</legend>{}{}</fieldset>').format(
        number,
        prose.inline(question.strip()),
        Markup().join(choice(*each) for each in enumerate(options)),
        ending,
    )


def script_of(block: Block) -> str:
    return block.body.strip().removeprefix("```python\n").removesuffix("```")


def code(block: Block, *, uses_data: bool) -> Markup:
    """The script, with a slot for each `$name` that the present frame fills."""
    slots = re.sub(r"\$(\w+)", r'<mark data-slot="\1"></mark>', str(escape(script_of(block))))
    button = Markup('<button type="button" class="btn btn-secondary btn-sm" {}>{}</button>')
    buttons = button.format("data-copy-script", "Copy the script")
    if uses_data:
        buttons += button.format("data-download-table", "Download molecules.csv")
    inside = Markup(
        '<div data-script="{}"><p class="muted">It prints the numbers shown above. The marked '
        'values follow the controls.</p><pre tabindex="0"><code>{}</code></pre>'
        '<div class="cluster">{}</div></div>'
    ).format(block.title, Markup(slots), buttons)
    return _FOLDED.format("folded code", "Show the code", inside)
