"""The first screen: the verdict, the checks that fired, and one picture."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from components.panels import Group, Panel, Text, Tone
from components.study.common import score_plot
from core.checks.catalogue import Finding, Severity, run_checks
from core.study.record import Study
from core.study.verdict import Verdict, verdict_of

type LessonHref = Callable[[str], str]

_TONES: dict[Severity, Tone] = {"serious": "danger", "warning": "warning", "note": "note"}


@dataclass(frozen=True)
class VerdictPanel:
    verdict: Verdict
    eyebrow: str = "Verdict"

    def html(self) -> Markup:
        verdict = self.verdict
        caveats = (Text(caveat, "callout warning").html() for caveat in verdict.caveats)
        return Markup(
            '<div class="verdict {}"><p class="eyebrow">{}</p><h2>{}</h2><p>{}</p>{}</div>'
        ).format(
            verdict.tone,
            self.eyebrow,
            verdict.title,
            " ".join(verdict.sentences),
            Markup().join(caveats),
        )


@dataclass(frozen=True)
class FindingPanel:
    finding: Finding
    lesson_href: LessonHref | None  # on paper there are no links, and nothing is folded

    def html(self) -> Markup:
        check, link = self.finding.check, Markup()
        if self.lesson_href:
            link = Markup('<a href="{}" data-visit>See the lesson, on this data</a>').format(
                self.lesson_href(check.lesson)
            )
        return Markup(
            '<details class="finding callout {tone}" {open}><summary><b>{severity}</b> {title}'
            "</summary><p>{evidence} {remedy} {link} <code>{code}</code></p></details>"
        ).format(
            tone=_TONES[check.severity],
            open="open" if check.severity == "serious" or not self.lesson_href else "",
            severity=check.severity.capitalize(),
            title=check.title,
            evidence=self.finding.evidence,
            remedy=check.remedy,
            link=link,
            code=check.code,
        )


def overview(study: Study, lesson_href: LessonHref | None, *, is_running: bool) -> Panel | None:
    """Checks wait for the end, since each would come and go as the results fill in."""
    verdict = verdict_of(study)
    if verdict is None:
        return None
    is_partial = is_running or not study.is_complete
    words: list[Panel] = [VerdictPanel(verdict, "Verdict so far" if is_partial else "Verdict")]
    if not is_running:
        findings = [FindingPanel(finding, lesson_href) for finding in run_checks(study)]
        words.append(Group("findings", findings or [Text("No check found a fault.", "muted")]))
    splits = [name for name in (study.headline.name, "random") if study.split(name)]
    return Group("overview", [Group("", words), score_plot(study, list(dict.fromkeys(splits)))])
