"""Weights under which the right candidates are likeliest, where a candidate's odds are e to its score."""

from collections.abc import Iterable, Mapping

import numpy as np

from benchmarks.examples import BEFORE_READING, NAMES, Example

_BEFORE_READING = 0.3  # the share of the loss for choosing which pages to read
_SHRINKING = 2e-4  # holds back weights that few searches bear on
_STEPS = 12


class _Choices:
    """Many choices among candidates, end to end. Those with no right candidate, or no wrong one, teach nothing."""

    def __init__(self, choices: Iterable[tuple[np.ndarray, np.ndarray, float]]) -> None:
        kept = [one for one in choices if one[1].any() and not one[1].all()]
        self._values = np.concatenate([np.zeros((0, len(NAMES)), np.float32), *(one[0] for one in kept)])
        self._right = np.concatenate([np.zeros(0, bool), *(one[1] for one in kept)])
        self._shares = np.array([one[2] for one in kept], np.float32)
        self._sizes = np.array([len(one[1]) for one in kept], int)
        self._starts = np.cumsum(self._sizes) - self._sizes

    def _softmax(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        highest = np.maximum.reduceat(scores, self._starts)
        odds = np.exp(np.maximum(scores - np.repeat(highest, self._sizes), -40))
        sums = np.add.reduceat(odds, self._starts)
        return odds / np.repeat(sums, self._sizes), highest + np.log(sums)

    def measure(self, weights: np.ndarray, columns: list[int]) -> tuple[float, np.ndarray, np.ndarray]:
        """The loss, its gradient, and a bound on its curvature."""
        if not len(self._sizes):
            return 0.0, np.zeros(len(columns)), np.zeros((len(columns),) * 2)
        values = self._values[:, columns]
        scores = values @ weights[columns].astype(np.float32)
        (chances, of_all), (of_right, of_rights) = map(self._softmax, (scores, np.where(self._right, scores, -1e4)))
        shares = np.repeat(self._shares, self._sizes)
        weighed = values * chances[:, None]
        means = np.add.reduceat(weighed, self._starts)
        curvature = (weighed * shares[:, None]).T @ values - (means * self._shares[:, None]).T @ means
        # A right answer outside the tier of exact names is lost whatever the weights.
        loss = self._shares @ np.minimum(of_all - of_rights, 30)
        lost = np.repeat(of_all - of_rights > 30, self._sizes)
        return float(loss), ((chances - of_right) * shares * ~lost) @ values, curvature


class Problem:
    """Each search comes with its share of the loss."""

    def __init__(self, searches: list[tuple[Example, float]], start: np.ndarray) -> None:
        self._searches = [(one, share) for one, share in searches if len(one.values)]
        padding = ((0, 0), (0, len(NAMES) - len(BEFORE_READING)))
        self._fixed = [
            _Choices((one.values, one.answer_at >= 0, share) for one, share in searches if one.answer_at is not None),
            _Choices(
                (np.pad(one.unread, padding), one.right_unread, _BEFORE_READING * share) for one, share in searches
            ),
        ]
        self._choose_passages(start)

    def _choose_passages(self, weights: np.ndarray) -> None:
        """A page stands by its best passage."""
        best = ((one, best_of_each_page(one, weights), share) for one, share in self._searches)
        self._pages = _Choices((one.values[rows], one.right_page[rows], share) for one, rows, share in best)

    def measure(self, weights: np.ndarray, columns: list[int]) -> tuple[float, np.ndarray, np.ndarray]:
        loss, gradient, curvature = map(
            sum, zip(*(one.measure(weights, columns) for one in (self._pages, *self._fixed)), strict=True)
        )
        return loss, gradient, curvature

    def loss(self, weights: np.ndarray) -> float:
        self._choose_passages(weights)
        return self.measure(weights, list(np.flatnonzero(weights)))[0]

    def fit(
        self, start: np.ndarray, names: Iterable[str], least: Mapping[str, float], steps: int = _STEPS
    ) -> np.ndarray:
        """By Newton's method. A weight that would fall below its least, which is 0 unless given, stays there."""
        columns = sorted(map(NAMES.index, names))
        floors = np.array([least.get(NAMES[column], 0.0) for column in columns])
        weights = np.zeros(len(NAMES))
        weights[columns] = np.maximum(start[columns], floors)
        for step in range(steps):
            if step % 4 == 0:
                self._choose_passages(weights)
            _, gradient, curvature = self.measure(weights, columns)
            gradient = gradient + 2 * _SHRINKING * weights[columns]
            curvature = curvature + 2 * _SHRINKING * np.eye(len(columns))
            free = np.flatnonzero((weights[columns] > floors) | (gradient < 0))
            change = np.zeros(len(columns))
            change[free] = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
            weights[columns] = np.maximum(weights[columns] - change / max(1, abs(change).max() / 2), floors)
        return weights


def best_of_each_page(example: Example, weights: np.ndarray) -> np.ndarray:
    """The rows, best first."""
    order = np.argsort(-(example.values @ weights), kind="stable")
    return order[np.sort(np.unique(example.pages[order], return_index=True)[1])]


def reached(example: Example, weights: np.ndarray) -> tuple[float, float]:
    """The place of the first right page, and the characters of passages before the answer."""
    places = np.flatnonzero(example.right_page[best_of_each_page(example, weights)])
    order = np.argsort(-(example.values @ weights), kind="stable")
    answers = np.flatnonzero(example.answer_at[order] >= 0) if example.answer_at is not None else []
    before = (
        example.lengths[order[: answers[0]]].sum() + example.answer_at[order[answers[0]]] if len(answers) else np.inf
    )
    return places[0] + 1 if len(places) else np.inf, before
