// The flattened photo of a sheet, drawn whole or in part, with what was read laid over it.
/* exported SheetPicture */
"use strict";

/**
 * @typedef {number[]} Rect Left, top, width and height, in the sheet's millimetres.
 * @typedef {{ id: string, rect: Rect, label: string, name: string }} SheetBox
 * @typedef {{ title: string, groups: { title: string, boxes: SheetBox[] }[] }} SheetSection
 * @typedef {{ marked: boolean, corrected: boolean, asked: boolean }} BoxState
 */

class SheetPicture {
  /**
   * @param {ImageBitmap} image
   * @param {Rect} area What the image covers.
   * @param {SheetSection[]} sections
   */
  constructor(image, area, sections) {
    this.image = image;
    this.area = area;
    this.sections = sections;
    const boxes = sections.flatMap(({ groups }, section) => groups.flatMap((group) => group.boxes.map((box) => ({ ...box, section }))));
    this.boxes = new Map(boxes.map((box) => [box.id, box]));
  }

  /** @param {{ picture: string, area: Rect, sections: SheetSection[] }} reading */
  static async of({ picture, area, sections }) {
    const png = new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))], { type: "image/png" });
    return new SheetPicture(await createImageBitmap(png), area, sections);
  }

  /**
   * Leaves the pen drawing in millimetres.
   * @param {HTMLCanvasElement} canvas
   * @param {Rect} part
   * @param {number} dots To a millimetre.
   */
  draw(canvas, [x, y, width, height], dots) {
    Object.assign(canvas, { width: width * dots, height: height * dots });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const [left, top, across, down] = this.area;
    pen.setTransform(dots, 0, 0, dots, -x * dots, -y * dots);
    pen.drawImage(this.image, left, top, across, down);
    return pen;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(id: string) => BoxState} stateOf
   */
  drawWhole(canvas, stateOf) {
    const pen = this.draw(canvas, this.area, 5);
    pen.lineWidth = 0.8;
    for (const { id, rect: [x, y, width, height] } of this.boxes.values()) {
      const { marked, corrected, asked } = stateOf(id);
      pen.fillStyle = corrected ? "#2563eb80" : "#00a85480";
      pen.strokeStyle = asked ? "#e8590c" : "#2563eb";
      if (marked) pen.fillRect(x, y, width, height);
      if (asked || corrected) pen.strokeRect(x, y, width, height);
    }
  }

  /**
   * A box among its neighbours, ringed clear of any mark.
   * @param {HTMLCanvasElement} canvas
   * @param {Rect} rect
   */
  drawRinged(canvas, [x, y, width, height]) {
    const pen = this.draw(canvas, [x + width / 2 - 21, y + height / 2 - 17, 42, 30], 16);
    Object.assign(pen, { lineWidth: 0.4, strokeStyle: "#e8590c" });
    pen.strokeRect(x - 0.7, y - 0.7, width + 1.4, height + 1.4);
  }

  /**
   * The section of the nearest box.
   * @param {number} across As a share of the picture's width.
   * @param {number} down
   */
  sectionAt(across, down) {
    const [x, y] = [this.area[0] + across * this.area[2], this.area[1] + down * this.area[3]];
    const away = (/** @type {Rect} */ [left, top, width, height]) => Math.hypot(left + width / 2 - x, top + height / 2 - y);
    return [...this.boxes.values()].reduce((best, box) => (away(box.rect) < away(best.rect) ? box : best)).section;
  }
}
