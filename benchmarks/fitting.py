"""Fit the weights of ranked search, and say what each feature adds. docs/search.md has the method and figures.

    python -m benchmarks.fitting WORK [--corpus CORPUS [--index INDEX]] [--meaning] [--write] [[WORD:]FILE=INDEX ...]

Each FILE has labelled questions (see labelled.py) for the INDEX. With WORD, each is led by that word, such as the name
of its source in an index of several. CORPUS adds names and titles, as for ranking.py, in the indexes under WORK that
ranking.py --work makes, and with other seeds than its own.
Every third search of each set is kept aside, and takes no part in the fit.

Candidates and their features are kept in WORK. Delete its *.examples after a change to a feature, and once more after
--write, since the weights choose the candidates. To try a new feature, list it in its module and add it to a row.
"""

import argparse
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.examples import NAMES, Example, RememberingModel, examples
from benchmarks.labelled import BUDGETS, POSTGRESQL, PYTHON, TRIALS, questions, sample, site_of
from benchmarks.softmax import Problem, reached
from wfind_index.search.rank import weights

# What the sets say too little about: they have few changelogs, versions or small folders of notes, and their
# candidates were chosen before the fit. tests/search/test_weights.py has a case for each.
LEAST = {
    "exact": 100, "source": 7, "version": 7, "guide": 4, "not_code": 2.5, "has_words": 2, "title_words": 2,
    "as_typed": 3, "defines_word": 3.5, "named_id": 2.5, "definition": 1.5, "member": 6,
    "phrase": 0.5, "exact_often": 4, "same_spelling": 3,
}  # fmt: skip
# For a message that a manual quotes, and for a page that only stored vectors find.
LEAST_IN_QUESTIONS = LEAST | {"phrase": 5, "meaning": 6.5, "same_spelling": 0}
USUAL_SET = 200  # searches; a smaller set counts for less

Sets = dict[str, list[Example]]


def labelled_sets(arguments: argparse.Namespace) -> Iterator[tuple[str, list[Example]]]:
    model = RememberingModel(arguments.work / "vectors") if arguments.meaning else None

    def kept(name: str) -> Path:
        return arguments.work / f"{name}.examples"

    for given in arguments.sets:
        word, file, index = re.fullmatch(r"(?:(\w+):)?(.+)=(.+)", given).groups("")
        name = "-".join(dict.fromkeys([Path(file).parent.name, Path(file).stem, Path(index).name]))
        searches = [one._replace(text=f"{word} {one.text}".strip()) for one in questions(Path(file))]
        yield name, examples(Path(index), searches.copy, kept(name + "-meaning" * arguments.meaning), model)
    for trial in TRIALS if arguments.corpus else ():
        if site := site_of(trial, arguments.corpus):
            name, own = re.sub(r"\W+", "-", trial.label), arguments.work / trial.marker.partition("/")[0]
            yield name, examples(own, partial(sample, trial, site, 1, USUAL_SET), kept(name), None)
            if arguments.index and trial.marker in (PYTHON, POSTGRESQL):
                name += "-among-all"
                yield name, examples(arguments.index, partial(sample, trial, site, 2, USUAL_SET), kept(name), None)


def parts(sets: Sets, aside: bool) -> list[tuple[Example, float]]:
    """With each one's share of the loss, by which a large set counts for more, but not in proportion."""
    found = [
        (one, max(len(some), USUAL_SET) ** -0.5)
        for some in sets.values()
        for number, one in enumerate(some)
        if (number % 3 == 0) == aside
    ]
    whole = sum(share for _, share in found)
    return [(one, share / whole) for one, share in found]


def figures(searches: list[Example], row: np.ndarray) -> list[str]:
    """Percentages: the right page first and in the top 5, and the answer within each budget."""
    places = [reached(one, row)[0] for one in searches]
    offsets = [reached(one, row)[1] for one in searches if one.answer_at is not None]
    shares = [[place <= top for place in places] for top in (1, 5)] + [
        [at < most for at in offsets] for most in BUDGETS
    ]
    return [f"{100 * np.mean(some):.1f}" if some else "" for some in shares]


def fit(name: str, sets: Sets) -> dict[str, float]:
    row = getattr(weights, name)
    start = np.array([row.get(feature, 0.0) for feature in NAMES])
    seen, aside = (Problem(parts(sets, aside), start) for aside in (False, True))
    least = LEAST if name == "WORDS" else LEAST_IN_QUESTIONS
    fitted = seen.fit(start, row, least)
    table(f"{name}, set aside", "Searches")
    for label, some in sets.items():
        print(f"| {label} | {len(some[::3])} | {' | '.join(figures(some[::3], fitted))} |")
    table("Refitted without", "Weight | Loss")
    searches = [one for one, _ in parts(sets, aside=True)]
    print(f"| nothing | | {aside.loss(fitted):.3f} | {' | '.join(figures(searches, fitted))} |")
    for feature in row:
        without = seen.fit(fitted, row.keys() - {feature}, least, steps=4)
        change, shares = aside.loss(without) - aside.loss(fitted), " | ".join(figures(searches, without))
        print(f"| {feature} | {fitted[NAMES.index(feature)]:.1f} | {change:+.3f} | {shares} |", flush=True)
    return {feature: round(float(fitted[NAMES.index(feature)]), 1) for feature in row}


def table(*heads: str) -> None:
    line = " | ".join([*heads, "First", "Top 5", *(f"In {most:,}" for most in BUDGETS)])
    print(f"\n| {line} |\n" + "| --- " * (line.count("|") + 1) + "|")


def write(name: str, row: dict[str, float]) -> None:
    path = Path(weights.__file__)
    lines = "".join(f'    "{feature}": {row[feature]},\n' for feature in NAMES if feature in row)
    path.write_text(re.sub(rf"(?ms)^{name}: Row = {{.*?}}", f"{name}: Row = {{\n{lines}}}", path.read_text()))


def parsed() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("sets", nargs="*", metavar="[WORD:]FILE=INDEX")
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--index", type=Path, help="with --corpus, an index that holds all its sites")
    parser.add_argument("--meaning", action="store_true", help="fit the row for questions with meaning instead")
    parser.add_argument("--write", action="store_true", help="put the weights into the package")
    return parser.parse_intermixed_args()


def main() -> None:
    arguments = parsed()
    arguments.work.mkdir(parents=True, exist_ok=True)
    every = dict(labelled_sets(arguments))
    for name in ["WITH_MEANING"] if arguments.meaning else ["WORDS", "QUESTION"]:
        sets = {label: [one for one in some if one.is_question == (name != "WORDS")] for label, some in every.items()}
        if sets := {label: some for label, some in sets.items() if some}:
            row = fit(name, sets)
            if arguments.write:
                write(name, row)


if __name__ == "__main__":
    main()
