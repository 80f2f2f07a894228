"""A lesson's Markdown, read into its parts. docs/lessons.md describes the format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
lazy from latex2mathml.converter import convert

_BLOCK = re.compile(r"^::: (\w+) *(.*)\n((?s:.*?))^:::$", re.MULTILINE)
_OPTION = re.compile(r"^- \[([ x])\] (.*)\n((?:  .*\n)*)", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    """`::: kind title`, or the plain text between two such blocks, whose kind is "text"."""

    kind: str
    title: str
    body: str

    def halves(self) -> tuple[str, str]:
        """What stands before and after the line `---`: a question and its answer."""
        question, answer = self.body.split("\n---\n")
        return question + "\n", answer


@dataclass(frozen=True)
class Option:
    text: str
    is_right: bool
    feedback: str


def blocks_of(text: str) -> Iterator[Block]:
    position = 0
    for found in _BLOCK.finditer(text):
        if before := text[position : found.start()].strip():
            yield Block("text", "", before)
        yield Block(*found.groups())
        position = found.end()
    if rest := text[position:].strip():
        yield Block("text", "", rest)


def options_of(question: str) -> tuple[str, list[Option]]:
    """An exercise's question without its options, and those options."""
    options = [
        Option(text, mark == "x", dedent(feedback))
        for mark, text, feedback in _OPTION.findall(question)
    ]
    return _OPTION.sub("", question), options


def slug_of(term: str) -> str:
    return re.sub(r"\W+", "-", term.lower()).strip("-")


@dataclass(frozen=True)
class Renderer:
    """Turns Markdown into HTML whose links work under the site's URL prefix."""

    prefix: str
    glossary: Mapping[str, str]  # slug -> definition

    def html(self, text: str) -> Markup:
        return Markup(_markdown().render(text, {"renderer": self}))

    def inline(self, text: str) -> Markup:
        return Markup(_markdown().renderInline(text, {"renderer": self}))

    def link(self, href: str, text: str) -> dict[str, str]:
        if href.startswith("term:"):
            slug = slug_of(href.removeprefix("term:") or text)
            tokens = (
                _markdown().parseInline(" ".join(self.glossary[slug].split()))[0].children or []
            )
            return {
                "href": f"{self.prefix}learn/glossary#{slug}",
                "class": "term",
                "title": "".join(token.content for token in tokens),
                "data-visit": "",
            }
        if href.startswith("/"):
            return {"href": self.prefix + href[1:], "data-visit": ""}
        return {"href": href}


@cache
def _markdown() -> MarkdownIt:
    def formula(latex: str, options: dict[str, Any]) -> str:
        return str(convert(latex, display="block" if options["display_mode"] else "inline"))

    def link_open(html: Any, tokens: Any, at: int, options: Any, env: Any) -> Any:
        link = tokens[at]
        link.attrs = env["renderer"].link(link.attrs["href"], tokens[at + 1].content)
        return html.renderToken(tokens, at, options, env)

    markdown = MarkdownIt("commonmark", {"typographer": True}).enable(["table", "smartquotes"])
    markdown.use(dollarmath_plugin, renderer=formula).add_render_rule("link_open", link_open)
    return markdown
