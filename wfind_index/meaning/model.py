"""A sentence-embedding model, run on this machine through ONNX."""

from __future__ import annotations

import os
from functools import lru_cache
from hashlib import sha256
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wfind_index.errors import UsageError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_MODULES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # quickest first
_MOST_TOKENS = 128
_FINGERPRINTED = 1 << 20  # bytes at the end of the network's file


class ModelError(UsageError):
    """The extra or the model is missing, or the model is not one that can be run."""


class Model:
    """It may be used from several threads."""

    def __init__(self, tokenizer_path: str, network_path: str) -> None:
        import onnxruntime
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_file(tokenizer_path)
        tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        onnxruntime.disable_telemetry_events()
        self._network = onnxruntime.InferenceSession(network_path, options, providers=["CPUExecutionProvider"])
        self._inputs = [one.name for one in self._network.get_inputs()]
        with open(network_path, "rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _FINGERPRINTED, 0))
            self.fingerprint = f"{size}-{sha256(file.read()).hexdigest()[:16]}"
        self.vector("a first try, which a model of another kind fails")

    def vector(self, text: str) -> NDArray[np.float32]:
        """The mean over its tokens, of length 1. Alone, since a quantised model's results vary with their batch."""
        import numpy as np

        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        [output] = self._network.run(None, {name: inputs[name] for name in self._inputs})[0]
        vector: NDArray[np.float32] = output.mean(axis=0) if output.ndim == 2 else output
        return vector / max(float(np.linalg.norm(vector)), 1e-9)


def full_name(name: str) -> str:
    """A folder's name must hold from anywhere."""
    return os.path.abspath(name) if os.path.isdir(name) or name.startswith((".", "/")) else name


def load(name: str, download: bool = False) -> Model:
    """`name` is a full name."""
    if not all(map(find_spec, _MODULES)):
        raise ModelError("the extra `meaning` is not installed: pip install 'wfind-index[meaning]'")
    paths = _in_folder(name) if os.path.isabs(name) else _on_hub(name, download)
    return _loaded(name, *paths, os.path.getmtime(paths[1]))


@lru_cache(maxsize=2)
def _loaded(name: str, tokenizer_path: str, network_path: str, modified: float) -> Model:
    try:
        return Model(tokenizer_path, network_path)
    except Exception as error:  # the errors of onnxruntime have no other base
        raise ModelError(f"{name} cannot be run as a sentence-embedding model: {error}") from error


def _in_folder(folder: str) -> tuple[str, str]:
    if not os.path.isdir(folder):
        raise ModelError(f"the model's folder {folder} is not there")
    tokenizer = os.path.join(folder, _TOKENIZER)
    network = next(filter(os.path.isfile, (os.path.join(folder, name) for name in _NETWORKS)), None)
    if not (network and os.path.isfile(tokenizer)):
        raise ModelError(f"{folder} is not a model: it needs {_TOKENIZER} and one of {', '.join(_NETWORKS)}")
    return tokenizer, network


def _on_hub(name: str, download: bool) -> tuple[str, str]:
    """What has been downloaded once is used as it is, with no request."""
    import huggingface_hub

    def cached(file: str) -> str | None:
        path = huggingface_hub.try_to_load_from_cache(name, file)
        return path if isinstance(path, str) else None

    def downloaded(file: str) -> str | None:
        try:
            return huggingface_hub.hf_hub_download(name, file)
        except (OSError, huggingface_hub.errors.EntryNotFoundError):
            return None

    try:
        for fetch in (cached, downloaded) if download else (cached,):
            if (tokenizer := fetch(_TOKENIZER)) and (network := next(filter(None, map(fetch, _NETWORKS)), None)):
                return tokenizer, network
    except ValueError as error:
        raise ModelError(f"{name} is neither a folder nor the name of a model on Hugging Face") from error
    if download:
        raise ModelError(
            f"{name} could not be downloaded from Hugging Face. Check the name and the network; the model needs"
            f" {_TOKENIZER} and an ONNX file. -model also takes a folder"
        )
    raise ModelError(f"the model {name} is not on this machine; `wfind-index embed` downloads it")
