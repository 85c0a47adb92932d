"""The site's own settings, in a throwaway data folder. `DATABASE_URL` selects PostgreSQL."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # By default a fifth of a test run goes on looking for garbage.
for name in [name for name in os.environ if name.startswith("MYFREDDY_")]:
    del os.environ[name]
os.environ["MYFREDDY_DATA"] = tempfile.mkdtemp(prefix="myfreddy-tests-")
os.environ["MYFREDDY_READ_PICTURES"] = "off"  # It is slow, so a test that needs it turns it on.
os.environ["HF_HUB_OFFLINE"] = "1"  # No test may download a model.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
atexit.register(shutil.rmtree, os.environ["MYFREDDY_DATA"], ignore_errors=True)

from myfreddy.settings import *  # noqa: E402, F403
from myfreddy.settings import DATA_FOLDER, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

if DATABASES["default"]["ENGINE"] == "runtime.sqlite":
    # A real file, so that threads meet the locks that they would meet in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous = OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"myfreddy_test_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0

STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
