#!/bin/sh
# Double-click this to start Mystery Hand Companion. It also runs on Linux.
cd "$(dirname "$0")" || exit 1
GET_PYTHON="https://www.python.org/downloads/"

# A double-click does not always bring the folders in which Python gets installed.
for python in /Library/Frameworks/Python.framework/Versions/3.*/bin/python3 /opt/homebrew/bin/python3 \
  /usr/local/bin/python3 python3 python3.14 python3.13 python3.12 python3.11; do
  found=$(command -v "$python") || continue
  # Apple's own is too old, and running it only asks to install the developer tools.
  [ "$(uname)" = Darwin ] && [ "$found" = /usr/bin/python3 ] && continue
  if "$found" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$found" run.py serve --open "$@"
  fi
done

cat <<END
This app needs Python 3.11 or later, which is free.

  1. Go to $GET_PYTHON and press the yellow Download button.
  2. Open the file that arrives, and press Continue until it is installed.
  3. Double-click "Start on Mac" again.
END
[ "$(uname)" = Darwin ] && open "$GET_PYTHON"
exit 1
