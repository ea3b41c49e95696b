"""What a player may write on a borrowed phone: their own cards and marks, and nothing for the table."""

from dataclasses import replace

from companion.errors import Refused
from companion.log.actions import Action
from companion.log.audience import only
from companion.log.replay import Log
from companion.log.writes import Writer
from companion.wording import msg


def _kept_to_its_writer(log: Log, action: Action) -> Action:
    """A change to another's entry holds for the borrower alone, so no slip of theirs reaches the owner."""
    row = log.by_id.get(action.target)
    if row is None or action.by in (None, row.added.by) or action.kind in ("undo", "redo"):
        return action
    return replace(action, audience=only((action.by,)))


def borrowed_actions(writer: Writer) -> list[Action]:
    """The actions that a borrower's write stands for. Raises Refused if the table would see any of them."""
    log, write = writer.log, writer.write
    row = log.by_id.get(write.target)
    if write.op == "edit" and row and row.public and write.text == row.public and not row.private:
        # They do not remember the faces. That is kept as their wording, so that they are not asked again.
        return [
            replace(
                writer.action, kind="edit", target=row.id, public=row.public, private=row.public, hidden=True
            )
        ]
    actions = writer.actions()
    if not all(each.hidden for each in actions):
        raise Refused(msg("On a borrowed phone you can change only the cards that you saw."))
    return [_kept_to_its_writer(log, each) for each in actions]
