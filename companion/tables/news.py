"""Changes at a table that everybody is told of. They are stored as values, and worded for each reader."""

from dataclasses import dataclass
from typing import Literal

from companion.games import game_named
from companion.plumbing.json_values import fields_from_plain
from companion.tables.help_levels import Level
from companion.wording import Text, msg

Kind = Literal[
    "joined", "let in", "seat moved", "rescued", "screen joined", "left",
    "renamed", "abandoned", "set up", "set up by seat", "corrected", "mistook", "screens removed",
    "refused", "seat taken", "went back", "closed alone", "prose"
]  # fmt: skip

_MESSAGES = {
    "joined": msg("{who} joined."),
    "let in": msg("{who} joined, allowed by {by}."),
    "seat moved": msg("{who}’s seat moved to another phone, allowed by {by}."),
    "rescued": msg("{who}’s seat moved to another phone, by a console code."),
    "screen joined": msg("A table screen joined, allowed by {by}."),
    "left": msg("{who}’s phone left the table."),
    "renamed": msg("{by} renamed {who} to {text}."),
    "abandoned": msg("{by} abandoned hand {hand} and dealt again."),
    "went back": msg("{by} went back to hand {hand}. Any cards entered in the next were dropped."),
    "closed alone": msg("{by} closed hand {hand} while the other phones were away. No cards were opened."),
    "set up": msg("{by} set up hand {hand}: {game}, help level {level}."),
    "set up by seat": msg("{by} set up hand {hand}: {game}, with help chosen for each player."),
    "corrected": msg("{by} changed the set-up of hand {hand}. The Table page shows it."),
    "mistook": msg("{by}’s phone had been in {who}’s seat by mistake."),
    "screens removed": msg("{by} removed the table screens."),
    "refused": msg("A player refused this phone’s request."),
    "seat taken": msg("{who}’s seat went to another phone."),
}


@dataclass(frozen=True)
class News:
    """One change at a table. Names are kept as they were at the time, so that a renaming can be followed."""

    kind: Kind
    who: str = ""
    by: str = ""
    text: str = ""
    """A new name; or, for `prose`, the whole sentence."""
    hand: int = 0
    game: str = ""
    level: Level = Level.COACH

    @property
    def message(self) -> Text:
        if self.kind == "prose":
            return self.text
        game = game_named(self.game).title if self.game else ""
        return _MESSAGES[self.kind].given(
            who=self.who, by=self.by, text=self.text, hand=self.hand, game=game, level=self.level.word
        )

    @staticmethod
    def from_stored(value: object) -> "News":
        """Read stored news. Version 1 holds English sentences, which are shown as they are."""
        return News("prose", text=value) if isinstance(value, str) else fields_from_plain(News, value)
