"""Every algorithm of myFreddy, on NumPy arrays and strings. Usable without Django."""

import os

# ONNX Runtime reports to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
