"""How the browser is started."""

import os
import shutil

from run import BROWSERS

# Chromium's own toolbar is a web page too, and costs each phone more than the app does.
_TOOLBAR = "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup"
# This list replaces Playwright's. These would swallow taps after a navigation, or call other hosts.
_MEDDLING = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)


def chromium(*arguments):
    """Playwright's settings. With no path, it fails with its own advice if it has no browser either."""
    path = next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *BROWSERS))), None)
    return {"executable_path": path, "args": [f"--disable-features={_TOOLBAR},{_MEDDLING}", *arguments]}
