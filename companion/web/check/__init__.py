"""Check my sheet: a pencilled sheet is copied in by taps or from a photo, and then asked about."""
