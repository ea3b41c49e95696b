"""Where the browser is."""

import os
import shutil

from run import BROWSERS


def chromium_path():
    """None leaves it to Playwright, which fails with its own advice if it has no browser either."""
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *BROWSERS))), None)
