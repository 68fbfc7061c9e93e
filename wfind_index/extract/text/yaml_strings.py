"""YAML as lists, dicts and strings, so that "no" stays a word and 1.10 a version, and no tag builds an object."""

from typing import Any

import yaml


def load_yaml(source: str) -> Any:
    """Raises ValueError if it is not YAML."""
    try:
        return yaml.load(source, yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from error
