import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest

@pytest.mark.skipif(True, reason="sgt-mines is not installed")
@pytest.mark.parametrize("number", range(3))
def test_skipped(number): pass

def test_failed(): assert False
"""


@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_run_ends_with_what_was_skipped_and_how_to_get_it(workers, tmp_path):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_some.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "-n", workers]
    lines = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True
    ).stdout.splitlines()
    assert lines[-3].split(None, 1) == ["3", "sgt-mines is not installed"]
    assert "apt install sgt-puzzles" in lines[-2] and "1 failed, 3 skipped" in lines[-1]
