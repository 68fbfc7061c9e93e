"""Each option once, for a text that covers several commands: with its command, or with the others that are shared."""

from collections import defaultdict
from collections.abc import Sequence

from wfind_index.arguments.option import Command
from wfind_index.cli.manual.help import FAMILIES, Rows, option_sections, term_of

_GENERAL = "Options of several commands"


class SharedOptions:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._rows = {one.name: [row for _, rows in option_sections(one) for row in rows] for one in commands}
        meanings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name, rows in self._rows.items():
            for term, text in rows:
                meanings[term][text].append(name)
        self._shared = {term: texts for term, texts in meanings.items() if sum(map(len, texts.values())) > 1}
        self._families = {
            title: [term for term in map(term_of, family) if term in self._shared] for title, family in FAMILIES.items()
        }

    def own(self, command: Command) -> Rows:
        return [row for row in self._rows[command.name] if row[0] not in self._shared]

    def taken_by(self, command: Command) -> tuple[list[str], list[str]]:
        """The names of the shared options that it takes, apart from those of the whole sections that it takes."""
        terms = [term for term, _ in self._rows[command.name] if term in self._shared]
        whole = {title: family for title, family in self._families.items() if set(family) <= set(terms)}
        singles = [term for term in terms if not any(term in family for family in whole.values())]
        return [term.split()[0].rstrip(",") for term in singles], list(whole)

    def sections(self) -> list[tuple[str, Rows]]:
        titles = {term: title for title, family in self._families.items() for term in family}
        rows: dict[str, Rows] = {title: [] for title in (_GENERAL, *self._families)}
        for term in sorted(self._shared):
            rows[titles.get(term, _GENERAL)].append((term, _in_one(self._shared[term])))
        return list(rows.items())


def _in_one(texts: dict[str, list[str]]) -> str:
    """The commonest meaning, and then how each other differs. `texts` gives the commands of each."""
    usual, *others = sorted(texts, key=lambda text: -len(texts[text]))
    parts = [usual]
    for text in others:
        beginning, _, note = text.rpartition(" (")
        difference = note.removesuffix(")") if beginning and usual.startswith(beginning) else text
        parts.append(f"In {', '.join(texts[text])}: {difference[0].lower()}{difference[1:]}")
    return ". ".join(parts)
