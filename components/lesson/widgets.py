"""The browser's own inputs for each kind of control. assets/lesson-widgets.js works them."""

import json

from markupsafe import Markup

from components.lesson.controls import (
    AnyControl,
    Choice,
    Clicks,
    Ladder,
    Number,
    Seed,
    Selection,
    Slider,
    Text,
    Ticks,
)

_SLIDER = Markup(
    '<label for="{id}">{label}</label><span class="readout" aria-hidden="true"></span>'
    '<input id="{id}" type="range" min="{low}" max="{high}" step="{step}" data-stops="{stops}">'
)
_OPTIONS = Markup("<fieldset><legend>{label}</legend>{options}</fieldset>")
_OPTION = Markup('<label><input type="{type}" name="{id}" value="{key}"> {text}</label>')
_NUMBER = Markup(
    '<label for="{id}">{label}</label>'
    '<input id="{id}" type="number" min="{low}" max="{high}" step="{step}" class="form-control">'
)
_TEXT = Markup(
    '<label for="{id}">{label}</label><input id="{id}" type="text" maxlength="{longest}" '
    'class="form-control" autocapitalize="off" autocomplete="off" spellcheck="false">'
)
_BUTTON = Markup('<button type="button" class="btn btn-secondary btn-sm">{}</button>')
_HINT = Markup('<span class="muted">{}</span>')
_CONTROL = Markup('<div class="control" data-control="{}" data-kind="{}">{}</div>')


def widget(control: AnyControl, view: str) -> Markup:
    kind, inside = _kind_and_inputs(control, id=f"{view}-{control.name}", label=control.label)
    return _CONTROL.format(control.name, kind, inside)


def _kind_and_inputs(control: AnyControl, **names: str) -> tuple[str, Markup]:
    match control:
        case Slider() | Ladder():
            stops = [[control.write(stop), control.describe(stop)] for stop in control.stops]
            low, high, step = (
                (control.low, control.high, control.step)
                if isinstance(control, Slider)
                else (0, len(stops) - 1, 1)
            )
            inputs = _SLIDER.format(low=low, high=high, step=step, stops=json.dumps(stops), **names)
            return "slider", inputs
        case Choice() | Ticks():
            kind = "radio" if isinstance(control, Choice) else "checkbox"
            options = Markup().join(
                _OPTION.format(type=kind, key=key, text=text, **names)
                for key, text in control.options.items()
            )
            return "options", _OPTIONS.format(options=options, **names)
        case Number():
            return "number", _NUMBER.format(low=control.low, high=control.high, step="any", **names)
        case Seed():
            field = _NUMBER.format(low=0, high=control.high, step=1, **names)
            return "seed", field + _BUTTON.format("Draw again")
        case Text():
            return "text", _TEXT.format(longest=control.longest, **names) + _BUTTON.format("Go")
        case Clicks():
            return "clicks", _HINT.format(control.label) + _BUTTON.format("Clear")
        case Selection():
            return "selection", _HINT.format(control.label) + _BUTTON.format("Clear")
    raise TypeError(f"{type(control).__name__} has no widget")
