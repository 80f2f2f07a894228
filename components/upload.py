"""A place to drop or choose a file. assets/upload.js explains what it refuses."""

import base64

from dash import dcc, html
from dash.exceptions import PreventUpdate

from components.blocks import Children, attributes
from core.data.options import File
from core.errors import InputError


def upload(identity: str, children: Children, most_bytes: int, class_name: str) -> html.Div:
    """dcc.Upload drops a large file in silence, so the script says why."""
    message = (
        f"is larger than the limit of {most_bytes / 1e6:g} MB. "
        "Remove the columns or rows that you do not need."
    )
    control = dcc.Upload(
        children,
        id=identity,
        max_size=most_bytes,
        className=class_name,
        className_active=f"{class_name} active",
        className_reject=f"{class_name} active",
        style_active={},
        style_reject={},
    )
    refusal = html.Div(className="callout danger too-large", role="alert")
    return html.Div(
        [control, refusal], **attributes(data_most_bytes=str(most_bytes), data_too_large=message)
    )


def uploaded(contents: object, name: object) -> File:
    """The file in the `contents` and `filename` that a callback was given."""
    if not isinstance(contents, str):
        raise PreventUpdate
    try:
        return File(str(name), base64.b64decode(contents.partition(",")[2]))
    except ValueError as error:
        raise InputError("The file was damaged on its way here. Try again.") from error
