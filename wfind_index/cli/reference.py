"""`python -m wfind_index.cli.reference`, run in the checkout, rewrites the reference, man pages and completions."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from wfind_index.arguments.option import Command
from wfind_index.cli import commands
from wfind_index.cli.manual import completions, manpages
from wfind_index.cli.manual.help import Rows, paragraphs, syntax_sections, usage
from wfind_index.cli.manual.shared_options import SharedOptions
from wfind_index.language import options


def generated_files(listed: Sequence[Command] | None = None) -> dict[str, str]:
    """The text of each file, by its path below docs/."""
    listed = listed or [commands.load(name).command for name in ("wfind", *commands.subcommands())]
    [wfind] = [command for command in listed if command.name == "wfind"]
    return {
        "reference.md": markdown(listed),
        "man/wfind.1": manpages.wfind_page(wfind),
        "man/wfind-index.1": manpages.wfind_index_page([command for command in listed if command is not wfind]),
        "completions/wfind-index.bash": completions.bash(listed),
        "completions/_wfind-index": completions.zsh(listed),
        "completions/wfind-index.fish": completions.fish(listed),
        "completions/wfind.bash": completions.BASH_FOR_WFIND,
        "completions/wfind.fish": completions.FISH_FOR_WFIND,
    }


def markdown(listed: Sequence[Command]) -> str:
    abbreviable = ", ".join(f"`{option}`" for option in sorted(options.MANUAL, key=str))
    links = [f"| [`{c.program}`](#{c.program.replace(' ', '-')}) | {_prose(c.summary)} |" for c in listed]
    blocks = [f"<!-- {completions.NOTICE} -->", "# Command reference"]
    blocks.append("\n".join(["| Command | Purpose |", "| --- | --- |", *links]))
    blocks += [f"{_prose(manpages.SPELLING)} They are {abbreviable}.", _prose(manpages.EXIT_STATUS)]
    shared = SharedOptions(listed)
    for command in listed:
        blocks += [f"## {command.program}", f"    {usage(command)}"]
        blocks += [_prose(text) for text in (f"{command.summary}.", *paragraphs(command))]
        blocks += [_table("Option", own)] if (own := shared.own(command)) else []
        names, titles = shared.taken_by(command)
        taken = [*(f"`{name}`" for name in names), *(f"the {title.lower()}" for title in titles)]
        blocks.append(f"[Shared options](#shared-options): {', '.join(taken)}.")
        if command.examples:
            blocks.append("\n".join(["```sh", *(f"# {purpose}\n{line}" for line, purpose in command.examples), "```"]))
    blocks += ["## Shared options", *(_table(title, rows) for title, rows in shared.sections())]
    blocks += ["## The matching language", "[language.md](language.md) explains these, with examples."]
    blocks += [_table(title, rows) for title, rows in syntax_sections()]
    blocks += ["## Files and environment", _table("Name", manpages.FILES + manpages.ENVIRONMENT)]
    return "\n\n".join(blocks) + "\n"


def _table(title: str, rows: Rows) -> str:
    cells = [(f"`{term}`", _prose(text)) for term, text in rows]
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in cells]
    return "\n".join([f"| {title} | Meaning |", "| --- | --- |", *lines])


def _prose(text: str) -> str:
    """Plain text as Markdown. What is between backticks stays code."""
    return re.sub(r"(`[^`]*`)|[\\*_<~$\[]", lambda found: found[1] or f"\\{found[0]}", text)


def main() -> None:
    docs = Path("docs")
    if not docs.is_dir():
        sys.exit("run this in the checkout, where docs/ is")
    for name, text in generated_files().items():
        (docs / name).parent.mkdir(exist_ok=True)
        (docs / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
