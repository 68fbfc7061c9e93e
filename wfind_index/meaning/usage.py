"""How a model is meant to be used, as the files that sentence-transformers keeps beside it say."""

import json
import os
from typing import Any, NamedTuple

from wfind_index.meaning import files


class Usage(NamedTuple):
    """The defaults are those of the default model, whose ONNX edition comes without such files."""

    pooling: tuple[str, ...] = ("mean",)  # several are joined
    question_prefix: str = ""
    passage_prefix: str = ""
    tokens: int = 256  # the most that it reads of a text
    further_steps: tuple[str, ...] = ()  # which only a network that gives a whole text's vector has within it


def usage_in(folder: str) -> Usage:
    def read(name: str) -> Any:
        if not os.path.isfile(path := os.path.join(folder, name)):
            return {}
        with open(path, "rb") as file:
            return json.load(file)

    pooling, prompting, usual = read(files.POOLING), read(files.PROMPTS), Usage()
    prompts = prompting.get("prompts") or {}

    def prefix(*names: str) -> str:
        return next((prompts[name] for name in (*names, prompting.get("default_prompt_name")) if prompts.get(name)), "")

    steps = [module["type"].rpartition(".")[2] for module in read(files.MODULES)]
    if any(prompts.values()) and not pooling.get("include_prompt", True):
        steps.append("pooling without the prefix")
    return Usage(
        _modes(pooling) or usual.pooling,
        prefix("query"),
        prefix("document", "passage", "corpus"),
        read(files.LENGTH).get("max_seq_length") or usual.tokens,
        tuple(step for step in steps if step not in ("Transformer", "Pooling", "Normalize")),
    )


def _modes(pooling: dict[str, Any]) -> tuple[str, ...]:
    """Newer files name them; older ones have a switch for each, such as pooling_mode_cls_token."""
    if named := pooling.get("pooling_mode"):
        return (named,) if isinstance(named, str) else tuple(named)
    return tuple(key.split("_")[2] for key, value in pooling.items() if key.startswith("pooling_mode_") and value)
