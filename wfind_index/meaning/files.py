"""Where a model's files are: in a folder, or in Hugging Face's cache. Only `download` uses the network."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wfind_index.errors import UsageError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

TOKENIZER = "tokenizer.json"
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # quickest first
WEIGHTS = "_data"  # after a network's name, where its weights are a file of their own
# Where sentence-transformers says how a model is to be used.
MODULES, POOLING = "modules.json", "1_Pooling/config.json"
PROMPTS, LENGTH = "config_sentence_transformers.json", "sentence_bert_config.json"

_ABSENT = (401, 403, 404)  # mirrors refuse what they lack


class ModelError(UsageError):
    """The extra or the model is missing, or the model is not one that can be run."""


def full_name(name: str) -> str:
    """A folder's name must hold from anywhere."""
    return os.path.abspath(name) if os.path.isdir(name) or name.startswith((".", "/")) else name


def folder_of(name: str) -> str | None:
    """`name` is a full name. The cache is read by its documented layout, since its library is slow to import."""
    if os.path.isabs(name):
        return name if os.path.isdir(name) else None
    repository = os.path.join(cache_folder(), "--".join(["models", *name.split("/")]))
    with suppress(OSError), open(os.path.join(repository, "refs", "main"), encoding="ascii") as file:
        folder = os.path.join(repository, "snapshots", file.read().strip())
        return folder if network_in(folder) else None
    return None


def cache_folder() -> str:
    setting = os.environ.get
    home = setting("HF_HOME") or os.path.join(setting("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    folder = setting("HF_HUB_CACHE") or setting("HUGGINGFACE_HUB_CACHE") or os.path.join(home, "hub")
    return os.path.expandvars(os.path.expanduser(folder))


def network_in(folder: str) -> str | None:
    """None unless the tokenizer is there too."""
    if not os.path.isfile(os.path.join(folder, TOKENIZER)):
        return None
    return next(filter(os.path.isfile, (os.path.join(folder, name) for name in NETWORKS)), None)


def download(name: str) -> None:
    """The files that are not here yet. A model that is here keeps its revision, and is used as it is when offline."""
    folder = folder_of(name)
    try:
        with _without_other_requests():
            _fetch_model(name, folder and os.path.basename(folder))
    except Exception as error:  # those of the HTTP library beneath have no other base
        if not folder:
            cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
            raise ModelError(
                f"{name} could not be downloaded from Hugging Face: {cause}. -model also takes a folder"
            ) from error


def _fetch_model(name: str, revision: str | None) -> None:
    import huggingface_hub

    is_default = name == DEFAULT_MODEL

    def fetched(file: str) -> bool:
        if (known := huggingface_hub.try_to_load_from_cache(name, file, revision=revision)) is not None:
            return isinstance(known, str)
        try:  # another model may be private, and is the user's own choice
            huggingface_hub.hf_hub_download(name, file, revision=revision, token=False if is_default else None)
        except Exception as error:
            answers = (getattr(one, "response", None) for one in (error, error.__cause__))
            if any(answer is not None and answer.status_code in _ABSENT for answer in answers):
                return False
            raise
        return True

    if not fetched(TOKENIZER):
        raise ModelError(f"there is no such model, or it has no {TOKENIZER}")
    # These come before the network, so that a download that breaks off leaves no model that would be used wrongly.
    for file in () if is_default else (MODULES, POOLING, PROMPTS, LENGTH):
        fetched(file)
    if not (network := next(filter(fetched, NETWORKS), None)):
        raise ModelError(f"it has none of {', '.join(NETWORKS)}")
    if not is_default:
        fetched(network + WEIGHTS)


@contextmanager
def _without_other_requests() -> Iterator[None]:
    """The library would ask for a list of coding agents, to report which one runs it, and for a token for Xet."""
    from huggingface_hub import constants

    before = constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET, constants.HF_HUB_CACHE
    constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET, constants.HF_HUB_CACHE = (
        True,
        True,
        cache_folder(),
    )
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET, constants.HF_HUB_CACHE = before
