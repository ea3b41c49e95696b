"""The manifest that lets a phone keep the app on its home screen, in either edition."""

import json
from collections.abc import Callable

from flask import Blueprint, Response, url_for

from companion.wording import msg, say
from companion.wording.languages import current_language

blueprint = Blueprint("home_screen", __name__)

ICONS = {"icon-192.png": "192x192", "icon-512.png": "512x512"}
_FELT = "#14432f"


def manifest(address_of: Callable[[str], str]) -> str:
    """Writes the manifest, given how to address an icon. It must be served from the app's own top folder."""
    icons = [{"src": address_of(name), "sizes": sizes, "type": "image/png"} for name, sizes in ICONS.items()]
    fields = {
        "name": say(msg("Mystery Hand Companion")),
        "short_name": say(msg("Mystery Hand")),
        "description": say(msg("Logs and deduces Mystery Hand, Deck Head and Mystery Wheelbarrow.")),
        "lang": current_language().code,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "categories": ["games"],
        "icons": [*icons, {**icons[-1], "purpose": "maskable"}],
    }
    return json.dumps(fields, indent=1)


@blueprint.get("/manifest.webmanifest")
def served_manifest() -> Response:
    text = manifest(lambda name: url_for("static", filename=name))
    return Response(text, mimetype="application/manifest+json")
