"""The pocket edition: the same app, run by Pyodide in the phone's own browser.

`build` makes the site on an ordinary Python, from `downloads`, the app and the files in `site/`.
`precompile` runs in Pyodide during the build, and `bridge` runs in it on the phone.
"""
