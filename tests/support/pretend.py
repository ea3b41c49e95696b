"""Scripts that stand in for what a headless browser lacks."""

WATCH_WAKE_LOCK = """
  window.awake = 0;
  navigator.wakeLock.request = async () => (awake++, { release: () => awake-- });"""
ON_AN_IPHONES_HOME_SCREEN = """
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => void (window.shared = files[0]);"""

WAKE_LOCK_NEEDS_A_TAP = """
  window.awake = 0;
  navigator.wakeLock.request = async () => {
    if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
    const lock = { release: () => (awake--, lock.onrelease?.()) };
    awake++;
    return (window.lock = lock);
  };"""
SHARES_AS_CHROME_DOES = """
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if (!file.name.endsWith(".txt") || file.type !== "text/plain")
      throw new DOMException("", "NotAllowedError");
    window.shared = file;
  };"""


def without(feature, context):
    """The stylesheets as a browser reads them that has never heard of `feature`."""

    def misspelt(route):
        sheet = route.fetch()
        route.fulfill(response=sheet, body=sheet.text().replace(feature, f"{feature[:2]}x{feature[2:]}"))

    context.route("**/*.css*", misspelt)
