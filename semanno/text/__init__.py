"""Words, their offsets and their vectors."""

import os

# Both would report to their makers. Here it precedes every import of them.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
