import os
import shutil
import subprocess
import sys

from tests.servers import CHECKOUT


def test_the_compiled_loop_loads_where_nothing_can_be_written(tmp_path):
    # Files in the place of Numba's folders, since permissions do not stop root.
    shutil.copy(CHECKOUT / "recommend/classify/descent.py", tmp_path)
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    environment = os.environ | dict.fromkeys(
        ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked)
    )
    code = "from descent import descend; assert descend.stats.cache_path is None"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
