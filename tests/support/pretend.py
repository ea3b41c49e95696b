"""Scripts that stand in for what a headless browser lacks."""

WATCH_WAKE_LOCK = """
  window.awake = 0;
  navigator.wakeLock.request = async () => (awake++, { release: () => awake-- });"""
ON_AN_IPHONES_HOME_SCREEN = """
  navigator.standalone = true;
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => void (window.shared = files[0]);"""
