"""Where the examples of hosting are, and what the tests of them share."""

import importlib.util
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "hosted"


def needs(*modules):
    """Skips without importing them, since some take seconds."""
    for module in modules:
        if importlib.util.find_spec(module) is None:
            pytest.skip(f"needs {module}: run `make install`", allow_module_level=True)


def side_folder(pattern):
    """A folder of packages that `make install` keeps apart from the others."""
    for folder in ROOT.glob(pattern):
        return folder
    pytest.skip(f"needs {pattern}: run `make install`")


def example(name):
    """Imports an example that has no neighbours."""
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, EXAMPLES / f"{name}.py")
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]
