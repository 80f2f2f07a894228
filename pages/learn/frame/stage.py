"""A view on the page: its presets, controls, plots and caption. assets/lesson-view.js fills it."""

import json
from collections.abc import Mapping, Sequence

from dash import html
from markupsafe import Markup

from components.blocks import Children, attributes, markup
from components.graph import chart
from components.lesson.widgets import widget
from pages.learn.frame.lesson import Lesson, View
from pages.services import Source

_PICKER = Markup(
    '<div class="control picker"><label for="{id}">Dataset</label>'
    '<select id="{id}" class="form-select form-select-sm">{options}</select></div>'
)


def stage(
    lesson: Lesson, view: View, query: Mapping[str, object], sources: Sequence[Source]
) -> html.Div:
    # Private controls are not in the query; the browser reads them from after the #.
    public = [control for control in view.controls if not control.is_private]
    values = view.read({control.name: query.get(view.key(control)) for control in public})
    declared = {
        "lesson": lesson.slug,
        "name": view.name,
        "values": view.write(values),
        "defaults": view.write(view.defaults),
        "keys": {control.name: view.key(control) for control in view.controls},
        "private": [control.name for control in view.controls if control.is_private],
        "usesData": view.needs is not None,
    }
    inputs = [_picker(view, sources), *(widget(control, view.name) for control in view.controls)]
    plots = [
        chart(html.Div(className="plot"), label=label, filename=f"{lesson.slug}-{view.name}-{n}")
        for n, label in enumerate(view.plots, start=1)
    ]
    return html.Div(
        [
            _presets(view),
            markup(Markup().join(inputs), "controls"),
            html.P(className="notice", role="status"),
            html.Dl(className="stats"),
            html.Div(plots, className="plots"),
            html.P(className="caption", **attributes(aria_live="polite")),
            html.Div(className="panels"),
            html.P(className="settings"),
            html.P(className="credit"),
        ],
        className="stage",
        **attributes(data_view=json.dumps(declared), data_plots=len(plots)),
    )


def _presets(view: View) -> html.Div:
    def button(label: str, values: Mapping[str, object], class_name: str) -> html.Button:
        texts = json.dumps(view.write(view.defaults | dict(values)))
        return html.Button(label, className=class_name, **attributes(data_preset=texts))

    buttons: list[Children] = [button(each.label, each.values, "preset") for each in view.presets]
    lead = [html.Span("Try this", className="eyebrow")] if buttons else []
    return html.Div([*lead, *buttons, button("Reset", {}, "reset")], className="presets")


def _picker(view: View, sources: Sequence[Source]) -> Markup:
    if view.needs is None or view.needs.only_example:
        return Markup()
    option = Markup('<option value="{}">{}</option>')
    groups = {"Examples": ("example",), "Your data": ("own", "shared")}
    options = Markup().join(
        Markup('<optgroup label="{}">{}</optgroup>').format(label, Markup().join(members))
        for label, kinds in groups.items()
        if (members := [option.format(s.id, s.name) for s in sources if s.kind in kinds])
    )
    return _PICKER.format(id=f"{view.name}-dataset", options=options)
