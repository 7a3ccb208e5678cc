"""Prints the model card's figures. Texts go through `tidewatch score` with no language tag."""

import argparse
import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

import evaluation_sets
from evaluation_sets import Case, Test
from example import LANGUAGES
from heads import HEADS

_LAUNCHER = Path(__file__).parents[1] / "tidewatch"
_SIGNAL = {label: f"{head.task}.{label}" for head in HEADS for label in head.labels}
_RESAMPLES = 300

Answers = dict[str, dict[str, Any]]


def _score(texts: Iterable[str], options: list[str]) -> Answers:
    distinct = sorted(set(texts))
    lines = "".join(f"{' '.join(text.split()) or '.'}\n" for text in distinct)
    output = subprocess.check_output([_LAUNCHER, "score", *options], input=lines, encoding="utf-8")
    return dict(zip(distinct, map(json.loads, output.splitlines()), strict=True))


def _decisions(test: Test, answer: dict[str, Any]) -> list[bool]:
    """An unscored text counts as having no label."""
    if test.forced and answer["scores"]:
        best = max(test.labels, key=lambda label: answer["scores"][_SIGNAL[label]])
        return [label == best for label in test.labels]
    return [_SIGNAL[label] in answer["signals"] for label in test.labels]


def _macro_f1(truth: np.ndarray, found: np.ndarray) -> float:
    """A single label is averaged with its absence, as is usual for offence."""
    if truth.shape[1] == 1:
        truth, found = np.hstack([truth, ~truth]), np.hstack([found, ~found])
    return float(np.mean(200 * (truth & found).sum(0) / np.maximum(1, truth.sum(0) + found.sum(0))))


def _by_language(cases: list[Case]) -> dict[str, list[Case]]:
    groups = {each: [case for case in cases if case.language == each] for each in LANGUAGES}
    return {language: own for language, own in groups.items() if own}


def _report(test: Test, answers: Answers) -> None:
    print(f"\n{test.name}")
    rng, figures = np.random.default_rng(1), []
    for language, cases in _by_language(test.cases).items():
        truth = np.array([[label in case.labels for label in test.labels] for case in cases])
        found = np.array([_decisions(test, answers[case.text]) for case in cases])
        draws = rng.integers(len(cases), size=(_RESAMPLES, len(cases)))
        low, high = np.percentile([_macro_f1(truth[at], found[at]) for at in draws], [2.5, 97.5])
        figures.append(_macro_f1(truth, found))
        recall = np.mean(100 * (truth & found).sum(0) / np.maximum(1, truth.sum(0)))
        shares = zip(test.labels, 100 * found.mean(0), 100 * truth.mean(0), strict=True)
        print(
            f"  {language} {len(cases):5}: F1 {figures[-1]:.1f} ({low:.1f} to {high:.1f}),"
            f" recall {recall:.1f}, accuracy {100 * (truth == found).all(1).mean():.1f},"
            f" unscored {sum(not answers[case.text]['scores'] for case in cases)};",
            ", ".join(f"{label} {ours:.1f}/{theirs:.1f}" for label, ours, theirs in shares),
        )
    if len(figures) > 1:
        print(f"  mean F1 {np.mean(figures):.1f}")


def _false_alarms(name: str, cases: list[Case], answers: Answers) -> None:
    print(f"\n{name}")
    for language, own in _by_language(cases).items():
        signals = [signal for case in own for signal in answers[case.text]["signals"]]
        ideation, related = signals.count("suicide.ideation"), signals.count("suicide.related")
        print(f"  {language} {len(own):5}: ideation {ideation}, related {related}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `score`.")
    parser.add_argument("--data", type=Path, required=True, help="the public data; see README.md")
    options, for_score = parser.parse_known_args()
    tests = evaluation_sets.labelled_by_people(options.data)
    tests += evaluation_sets.labelled_by_a_model(options.data)
    harmless = {
        "ordinary real texts": evaluation_sets.ordinary(options.data),
        "gloomy written posts": evaluation_sets.gloomy(),
    }
    sets = [*(test.cases for test in tests), *harmless.values()]
    answers = _score((case.text for cases in sets for case in cases), for_score)
    print("Each label's shares are in percent: counted/labelled.")
    for test in tests:
        _report(test, answers)
    for name, cases in harmless.items():
        _false_alarms(name, cases, answers)


if __name__ == "__main__":
    main()
