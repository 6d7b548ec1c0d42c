"""Makes datasets and sites for the tests."""

import os
import subprocess
from pathlib import Path

BIN = Path(os.environ["FLOPSMITH_BIN"])

# It would be a formula, an attribute, an image, a script and a template's tag, if it were not kept as text.
ODD_NAME = """=1+1 "' onfocus=ran=1 ><img src=x onerror=ran=1><script>ran=1 &amp; {{root}}"""


def generate(dataset: Path, count: int, *odd_name: str) -> None:
    dataset.mkdir(exist_ok=True)
    subprocess.run([BIN / "site_dataset", dataset, str(count), *odd_name], check=True)


def bench(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([BIN / "bench", *arguments], capture_output=True, encoding="utf-8", check=False)


def build(dataset: Path, site: Path) -> subprocess.CompletedProcess[str]:
    return bench("dataset", "build", dataset, "-o", site)
