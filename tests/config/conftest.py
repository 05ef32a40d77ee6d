import os

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    """The firmware keeps its files in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "rename", os.replace)  # on Windows, only this one overwrites
