"""What a column's name says about it."""

import re
from typing import Literal

type Hint = Literal[
    "", "id", "prediction", "split", "group", "date", "error", "descriptor", "measured"
]

_ENDPOINTS = r"(?:[iealgc]c|gi|ld|ed|xc|tc) ?[589]0|k[idbm]|mic|potency"
_HINTS: tuple[tuple[Hint, str], ...] = (
    ("id", r"\b(id|ids|uid|[cs]id|cas|casrn|regno|identifier|inchi ?key|tag|pmid|doi)\b|chemblid"),
    ("id", r"^(index|idx|num|no|nr|n°|number|row|entry|serial|unnamed \d+|key|code)$"),
    ("id", r"^(compound|cmpd|cpd|mol|molecule|sample|row)( ?(no|nr|num|number|id))?$|\bname\b"),
    ("descriptor", r"^(c|a|x|s|mol|crippen|cx) ?log ?[pd]\b"),
    ("prediction", r"\b(pred|preds|predict\w*|ypred|yhat|calc|calcd|calculated|estimated?)\b"),
    ("prediction", r"\b(prob|proba|probability|computed|chemprop)\b"),
    ("split", r"^(set|subset|partition)$|\b(split|fold(?! change| shift)|train test)\b"),
    ("date", r"\b(date|year|datum|timestamp|registered|created)\b"),
    ("error", r"\b(sd|std|stdev|stddev|sem|se|err|error|unc|uncertainty|deviation|variance)\b"),
    ("error", r"^(n|count|occurrences|replicates)$"),
    ("group", r"\b(series|group|cluster|plate|batch|lot|project|paper|family|lab|chemotype)\b"),
    ("measured", r"\b(measured|exp|expt|exptl|experimental|observed|obs)\b|^(y|target|label)$"),
    (
        "descriptor",
        r"^(mw|mwt|mr|mol ?(wt|mr|weight)|t?psa|hb[ad]|rb|qed|fsp3|minimum degree)\b",
    ),
    ("descriptor", r"^weight$"),
    ("descriptor", r"^(num|number of|n rot)|\bcount$|molecular (weight|mass)|surface area|ro5"),
    ("descriptor", r"^(balaban|bertz|labute|heavy atom|fraction ?csp3|ligand efficiency)"),
)
_LOG = re.compile(
    rf"\b(?:log|lg\b|ln\b|p ?chembl|p ?(?:{_ENDPOINTS}|ka|k|a2|act\w*)\b|[cax]log)|(?<=[a-z])log"
)
_POTENCY = re.compile(rf"\b(?:{_ENDPOINTS})\b")
_P_SCALE = re.compile(rf"\bp ?(?:chembl|(?:{_ENDPOINTS}|act\w*)\b)")
_ACTIVITY = re.compile(r"\b(activity|active|class|outcome|value|solubility|sol|yield|inhibition)\b")


def words(name: str) -> str:
    """Lower case, with single spaces between words: "MolWt_calc" gives "mol wt calc"."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name.replace("ChEMBL", "chembl"))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def hint_of(name: str) -> Hint:
    text = words(name)
    if name == "#":
        return "id"
    return next((hint for hint, pattern in _HINTS if re.search(pattern, text)), "")


def is_logarithm(name: str) -> bool:
    return _LOG.search(re.sub(r"\w*(olog|alogue|analog|catalog)\w*", "", words(name))) is not None


def is_base_ten(name: str) -> bool:
    return is_logarithm(name) and not re.search(r"\b(ln|log ?2|logit)\b", words(name))


def is_potency(name: str) -> bool:
    """A concentration at which something happens, so that lower is stronger."""
    return _POTENCY.search(words(name)) is not None and not is_logarithm(name)


def is_p_scale(name: str) -> bool:
    return _P_SCALE.search(words(name)) is not None


def sounds_like_a_result(name: str) -> bool:
    return is_potency(name) or is_logarithm(name) or _ACTIVITY.search(words(name)) is not None
