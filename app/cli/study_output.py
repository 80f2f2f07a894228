"""A study as tables for a terminal, and as JSON."""

from dataclasses import asdict
from typing import Any

from rich.console import Console

from app.cli.terminal import inert, output, table
from core.checks.catalogue import run_checks
from core.data.summary import kept_sentence
from core.domain.methods import DOMAIN_METHODS
from core.scoring.metrics import MAIN_METRIC, METRICS
from core.splits.design import Split
from core.study.choice import featured_model, ranked_models
from core.study.domain_report import domain_report
from core.study.own import model_label
from core.study.record import Comparison, Curve, Diagnosis, Score, Study
from core.study.verdict import Verdict, final_verdict, noise_ceiling, verdict_of
from core.study.wording import (
    equation_text,
    metric_value,
    number,
    ranged,
    split_label,
    with_interval,
)

_COLUMNS = {
    "regression": ("rmse", "mae", "r2", "coverage"),
    "classification": ("roc_auc", "pr_auc", "balanced_accuracy", "mcc"),
}
_HEADINGS = {"coverage": "90% coverage"}


def study_json(study: Study) -> dict[str, Any]:
    verdict, ceiling = verdict_of(study), noise_ceiling(study)
    final_scores = [score for test in study.final_tests for score in test.scores]
    return {
        "verdict": verdict and asdict(verdict),
        "headline": study.headline.name,
        "sealed": int(study.sealed.sum()),
        "openings": study.openings,
        "splits": [
            {"split": s.name, "folds": s.fold_count, "repeats": s.repeats, "note": s.note or None}
            for s in study.splits
        ],
        "scores": [asdict(score) for score in dict.fromkeys([*study.scores, *final_scores])],
        "comparisons": [_comparison_json(study, comparison) for comparison in study.comparisons],
        "skipped": [{each.kind: each.name, "reason": each.reason} for each in study.skipped],
        "checks": [
            {
                "code": finding.check.code,
                "severity": finding.check.severity,
                "message": f"{finding.check.title}. {finding.evidence}",
                "remedy": finding.check.remedy,
                "lesson": f"/learn/{finding.check.lesson}",
            }
            for finding in run_checks(study)
        ],
        "noise_ceiling": ceiling and asdict(ceiling),
        "domain": [asdict(row) for model in study.models for row in domain_report(study, model)],
        "equation": equation_text(study),
        "diagnosis": study.diagnosis and asdict(study.diagnosis),
    }


def show_study(study: Study) -> None:
    console = output()
    console.print(inert(kept_sentence(study.dataset), "dim"))
    if verdict := verdict_of(study):
        _show_verdict(console, verdict)
    for test in study.final_tests:
        _show_verdict(console, final_verdict(study, test))
    for finding in run_checks(study):
        check = finding.check
        heading = inert(f"{check.severity.capitalize()}: {check.title} ({check.code})", "bold")
        console.print("", heading, inert(f"{finding.evidence} {check.remedy}"), sep="\n")
    for split in study.splits:
        _show_scores(console, study, split)
    _show_comparisons(console, study)
    _show_domain(console, study)
    if study.diagnosis:
        _show_diagnosis(console, study, study.diagnosis)
    remarks = [f"Skipped the {each.name} {each.kind}: {each.reason}" for each in study.skipped]
    if equation := equation_text(study):
        remarks.append(f"Linear model: {equation}")
    if ceiling := noise_ceiling(study):
        remarks.append(
            f"Noise ceiling ({ceiling.source}): RMSE {number(ceiling.assay_error)}, "
            f"R² {metric_value('r2', ceiling.best_r2)}."
        )
    if study.hidden.any():
        remarks.append(
            f"{study.sealed.sum():,} molecules are sealed. When you have settled on a model, "
            "add --open-test MODEL."
        )
    console.print("", *map(inert, remarks), sep="\n")


def _show_verdict(console: Console, verdict: Verdict) -> None:
    lines = (" ".join(verdict.sentences), *verdict.caveats)
    console.print("", inert(verdict.title, "bold"), *map(inert, lines), sep="\n")


def _show_table(console: Console, title: str, header: list[str], rows: list[list[str]]) -> None:
    if rows:
        console.print("", inert(title, "bold"), table(header, rows), sep="\n")


def _show_scores(console: Console, study: Study, split: Split) -> None:
    def cell(position: int, score: Score | None) -> str:
        if score is None:
            return ""
        return metric_value(score.metric, score.mean, 3) if position else with_interval(score, 3)

    metrics = _COLUMNS[study.dataset.target.task]
    header = [_HEADINGS.get(metric, METRICS[metric].label) for metric in metrics]
    header[0] += " (95% interval)"
    rows = [
        [
            model_label(model),
            *(cell(i, study.score(split.name, model, m)) for i, m in enumerate(metrics)),
        ]
        for model in ranked_models(study, split.name)
    ]
    size = f"{split.fold_count} folds × {split.repeats}" if split.fold_count > 1 else "one test set"
    _show_table(console, f"{split_label(split.name)} split, {size}", ["Model", *header], rows)
    if split.note:
        console.print(inert(split.note, "dim"))


def _show_comparisons(console: Console, study: Study) -> None:
    model, split = featured_model(study), study.headline.name
    label = METRICS[MAIN_METRIC[study.dataset.target.task]].label
    rows = [
        [model_label(c.first), model_label(c.second), ranged(c.gain), c.outcome]
        for c in study.comparisons
        if c.split == split and model in (c.first, c.second)
    ]
    title = f"Paired comparisons, {split} split (equivalent within ±{number(study.margin)})"
    _show_table(console, title, ["Model", "Against", f"Gain in {label}", "Outcome"], rows)


def _show_domain(console: Console, study: Study) -> None:
    model = featured_model(study) or "baseline"
    metric = "rmse" if study.dataset.target.task == "regression" else "brier"
    rows = [
        [
            split_label(row.split),
            DOMAIN_METHODS[row.method].label,
            f"{row.share_outside:.0%}",
            *(metric_value(metric, side.error) for side in (row.inside, row.outside)),
            *(metric_value("coverage", side.coverage) for side in (row.inside, row.outside)),
        ]
        for row in domain_report(study, model)
    ]
    label = METRICS[metric].label
    header = ["Split", "Method", "Outside", f"{label} in", "out", "Coverage in", "out"]
    _show_table(console, f"Domain, for {model_label(model)}", header, rows)


def _show_diagnosis(console: Console, study: Study, diagnosis: Diagnosis) -> None:
    label = METRICS[MAIN_METRIC[study.dataset.target.task]].label
    curves: dict[str, Curve | None] = {
        "Learning curve": diagnosis.learning,
        "Complexity": diagnosis.complexity,
    }
    for title, curve in curves.items():
        if curve:
            points = zip(curve.settings, curve.scores, strict=True)
            rows = [[f"{setting:g}", ranged(score)] for setting, score in points]
            heading = f"{title}: {model_label(diagnosis.model)}, {curve.molecules:,} molecules"
            _show_table(console, heading, [curve.label, label], rows)
    rows = [[name, ranged(loss)] for name, loss in diagnosis.importance.items()]
    _show_table(console, "What matters", ["Shuffled", f"Loss in {label}"], rows)
    if chance := diagnosis.scrambling:
        scrambled = f"{number(chance.scrambled.min())} to {number(chance.scrambled.max())}"
        rows = [[number(chance.real), scrambled, number(chance.p, 3)]]
        title = f"y-scrambling: {len(chance.scrambled)} runs, {chance.molecules:,} molecules"
        _show_table(console, title, [f"Real {label}", "Scrambled", "p"], rows)


def _comparison_json(study: Study, comparison: Comparison) -> dict[str, Any]:
    gain = comparison.gain
    return asdict(comparison) | {
        "metric": MAIN_METRIC[study.dataset.target.task],
        "gain": gain.mean,
        "low": gain.low,
        "high": gain.high,
    }
