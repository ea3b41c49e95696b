// Where the hand stands on this phone, which is ahead of the server while entries wait to be sent.
/* exported positionHere */
"use strict";

const positionHere = (() => {
  /** @type {Map<string, { after: string, before?: Position }>} This page's own entries, by id. */
  const entered = new Map();

  /**
   * @param {{ seat: number, after: string, table: Table, position: Position, turns: Record<string, string> }} board
   * @param {{ fields: { id: string, op: string, after: string, target: string }, before?: Position, next?: Position }[]} unsent
   * @returns {Position}
   */
  return ({ seat, after, table, position, turns }, unsent) => {
    const undone = unsent.filter(({ fields }) => fields.op === "undo").map(({ fields }) => fields.target);
    const added = new Map(unsent.filter(({ fields }) => fields.op === "add").map((item) => [`${seat}.${item.fields.id}`, item]));
    for (const [id, { fields, before }] of added) entered.set(id, { after: fields.after, before });
    const standing = [...added].findLast(([id]) => !undone.includes(id));
    if (standing) return standing[1].next ?? position;

    // An entry that the server has, and whose Undo still waits, is begun again where it was, unless the log has moved on.
    const taken = undone.findLast((id) => !added.has(id)) ?? "";
    const mine = entered.get(taken);
    if (mine?.before && (undone.includes(after) || mine.after === after)) return mine.before;
    const turn = turns[taken];
    if (!turn || table.practice) return position;
    return { ...position, turn, over: false, playing: table.seats.filter((each) => each === turn || position.playing.includes(each)) };
  };
})();
