"""The shipped weights, and the recipes that make them."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Exporting imports ONNX Runtime, which reads this.
