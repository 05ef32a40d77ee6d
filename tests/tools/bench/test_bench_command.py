import os
import signal
import subprocess
import sys

import pytest

# The real command, with measurements that say when they have begun and never end.
ENDLESS_BENCH = """
import sys, time
from minesweeper_tools import cli
from minesweeper_tools.image import stock_image
from minesweeper_tools.bench import figures

def endless(*_):
    print("begun", flush=True)
    time.sleep(3600)

if __name__ == "__main__":
    figures.run_script = endless
    stock_image.flash_with = bytes
    sys.exit(cli.main(["bench"]))
"""


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C as a signal")
@pytest.mark.parametrize("from_a_terminal", [True, False])
def test_ctrl_c_stops_it_and_its_workers(from_a_terminal, tmp_path):
    script = tmp_path / "bench.py"
    script.write_text(ENDLESS_BENCH)
    with subprocess.Popen(
        [sys.executable, script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert "begun" in process.stdout.readline()
            (os.killpg if from_a_terminal else os.kill)(process.pid, signal.SIGINT)
            _, complaints = process.communicate(timeout=60)  # a live worker holds the pipes open
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 130 and "Traceback" not in complaints
