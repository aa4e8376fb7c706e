"""The project's own ledger, certificates, examples and Lean sources."""

from pathlib import Path


def shipped(path: str) -> Path:
    """A path from the root of a checkout. In a wheel, those files lie inside the package."""
    package = Path(__file__).resolve().parents[1]
    return (package / "shipped" if (package / "shipped").is_dir() else package.parents[1]) / path
