"""`python -m kibitz`, for when the `kibitz` command is not on PATH."""

import sys

from kibitz.cli.main import main

sys.exit(main())
