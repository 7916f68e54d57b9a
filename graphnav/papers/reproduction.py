"""Run a paper's experiments. Each paper is a module here whose `run_experiments(study)` yields claims."""

import importlib
import tempfile
from pathlib import Path

import pandas as pd

from graphnav.errors import InputError, require_one_of
from graphnav.papers.findings import Study

PAPERS = ("navigation", "evocut")


def reproduce(paper: str, folder: str | Path, *, quick: bool = False, seed: int = 0) -> pd.DataFrame:
    """Repeat a paper's experiments in memory, and return its claims as columns claim, measured and verdict.

    Each figure goes into `folder` as PNG and CSV, and the claims as `<paper>-claims.csv`, replacing those of
    an earlier run. `quick` uses smaller networks and fewer of them.

    Raises:
        InputError: There is no such paper, or the folder cannot be written to.
    """
    require_one_of("paper", paper, PAPERS)
    study = Study(paper, Path(folder), quick, seed)
    try:
        study.folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=study.folder).close()
    except OSError as error:
        raise InputError(f"Cannot write into {folder}: {error.strerror}. Name another folder.") from error
    claims = pd.DataFrame(list(importlib.import_module(f"graphnav.papers.{paper}").run_experiments(study)))
    study.save_table("claims", claims)
    return claims
