"""A sentence-embedding model, run on this machine through ONNX. Importing this module is cheap; loading one is not."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wfind_index.meaning import files
from wfind_index.meaning.files import DEFAULT_MODEL, ModelError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Vector = NDArray[np.float32]

_MODULES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_WHOLE_TEXT = "sentence_embedding"  # the output of a network that does its own pooling
_POOLINGS: dict[str, Callable[[Vector], Vector]] = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "max": lambda tokens: tokens.max(axis=0),
    "cls": lambda tokens: tokens[0],
    "lasttoken": lambda tokens: tokens[-1],
}
_FINGERPRINTED = 1 << 20  # bytes at the end of the weights
_REMEMBERED = 2048  # vectors, for a server whose user turns the page or rewords a question


class Model:
    """It may be used from several threads. Vectors have length 1, so the product of two is their cosine."""

    def __init__(self, folder: str, network_path: str) -> None:
        # Only this, set before it loads, keeps onnxruntime from making a device id and a queue of uploads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import tokenizers

        from wfind_index.meaning.usage import usage_in

        self.usage, self._network_path = usage_in(folder), network_path
        tokenizer = tokenizers.Tokenizer.from_file(os.path.join(folder, files.TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(self.usage.tokens)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        onnxruntime.disable_telemetry_events()  # in case the program had loaded it already
        self._network = onnxruntime.InferenceSession(network_path, options, providers=["CPUExecutionProvider"])
        self._inputs = [one.name for one in self._network.get_inputs()]
        outputs = [one.name for one in self._network.get_outputs()]
        self._output = _WHOLE_TEXT if _WHOLE_TEXT in outputs else outputs[0]
        self._vector = lru_cache(_REMEMBERED)(self._run)
        self._run("a first try, which a model of another kind fails")

    def question_vector(self, text: str) -> Vector:
        return self._vector(self.usage.question_prefix + text)

    def passage_vectors(self, texts: Sequence[str]) -> list[Vector]:
        """On all cores, the longest first, so that they end together."""
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(os.cpu_count()) as threads:
            longest_first = sorted(set(texts), key=len, reverse=True)
            jobs = {text: threads.submit(self._vector, self.usage.passage_prefix + text) for text in longest_first}
            return [jobs[text].result() for text in texts]

    def _run(self, text: str) -> Vector:
        """Alone: a quantised model's results vary with their batch, and a batch is no quicker on a CPU."""
        import numpy as np

        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [[output]] = self._network.run([self._output], {name: inputs[name] for name in self._inputs})
        vector: Vector = np.concatenate(self._pooled(output)) if output.ndim == 2 else output
        return vector / max(float(np.linalg.norm(vector)), 1e-9)

    def _pooled(self, tokens: Vector) -> list[Vector]:
        modes = self.usage.pooling
        if unknown := [*self.usage.further_steps, *(f"{mode} pooling" for mode in modes if mode not in _POOLINGS)]:
            raise ValueError(f"its ONNX file lacks {' and '.join(unknown)}")
        return [_POOLINGS[mode](tokens) for mode in modes]

    @cached_property
    def fingerprint(self) -> str:
        """The same wherever vectors can be compared. How much of a text was read does not change that."""
        from hashlib import sha256

        weights = self._network_path + files.WEIGHTS
        with open(weights if os.path.isfile(weights) else self._network_path, "rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _FINGERPRINTED, 0))
            manner = [mode for mode in self.usage.pooling if self.usage.pooling != ("mean",)]
            digest = sha256(file.read() + "".join([*manner, self.usage.passage_prefix]).encode())
        return f"{size}-{digest.hexdigest()[:16]}"


def on_this_machine(name: str = DEFAULT_MODEL) -> Model | None:
    """None, at the cost of a look at one file, if the model or the extra is missing. A damaged one is a ModelError."""
    return load(name) if files.folder_of(name) and _has_extra() else None


def load(name: str, download: bool = False) -> Model:
    """`name` is a full name."""
    if not _has_extra():
        from wfind_index.extras import needs_extra

        raise ModelError(needs_extra("the model", "meaning"))
    if download and not os.path.isabs(name):
        files.download(name)
    if not (folder := files.folder_of(name)):
        if os.path.isabs(name):
            raise ModelError(f"the model's folder {name} is not there")
        raise ModelError(f"the model {name} is not on this machine; `wfind-index embed` downloads it")
    if not (network := files.network_in(folder)):
        raise ModelError(f"{folder} is not a model: it needs {files.TOKENIZER} and one of {', '.join(files.NETWORKS)}")
    return _loaded(name, folder, network, max(map(os.path.getmtime, (folder, network))))


def _has_extra() -> bool:
    return all(map(find_spec, _MODULES))


@lru_cache(maxsize=2)
def _loaded(name: str, folder: str, network_path: str, modified: float) -> Model:
    try:
        return Model(folder, network_path)
    except Exception as error:  # the errors of onnxruntime have no other base
        raise ModelError(f"{name} cannot be run as a sentence-embedding model: {error}") from error
