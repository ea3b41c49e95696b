"""What a message comes to in one of the app's languages."""

from companion.wording.languages import languages
from companion.wording.messages import in_each_language

TRANSLATED = [code for code in languages() if code != "en"]


def said_in(code, text):
    return in_each_language(text)[code]
