// A photo as the app is sent it. Drawing it settles its format and rotation, and makes it small.
/* exported shrunkPhoto */
"use strict";

/**
 * @typedef {object} PhotoLimits What web/photo_page.py sends.
 * @property {number} side
 * @property {number} bytes
 * @property {number} pixels
 * @property {string} tooManyBytes
 * @property {string} tooManyPixels
 * @property {string} notAPhoto
 * @property {boolean} greys Whether the app can open only PGM.
 */

/**
 * Through an image element, since in older WebKit `createImageBitmap` ignores the rotation that the camera noted.
 * @param {Blob} file
 * @returns {Promise<HTMLImageElement | null>}
 */
function openedPhoto(file) {
  const [photo, src] = [new Image(), URL.createObjectURL(file)];
  const opened = new Promise((done) => Object.assign(photo, { onload: () => done(photo), onerror: () => done(null), src }));
  return opened.finally(() => URL.revokeObjectURL(src));
}

/**
 * Throws an error whose message is for the player.
 * @param {Blob} file
 * @param {PhotoLimits} settings
 * @returns {Promise<Blob>}
 */
async function shrunkPhoto(file, settings) {
  if (file.size > settings.bytes) throw new Error(settings.tooManyBytes);
  const photo = await openedPhoto(file);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!photo || !pen) throw new Error(settings.notAPhoto);
  try {
    if (photo.width * photo.height > settings.pixels) throw new Error(settings.tooManyPixels);
    const scale = Math.min(1, settings.side / Math.max(photo.width, photo.height));
    const [width, height] = [photo.width, photo.height].map((side) => Math.max(1, Math.round(side * scale)));
    Object.assign(canvas, { width, height });
    Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(photo, 0, 0, width, height);
    if (!settings.greys) {
      const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
      if (!jpeg) throw new Error(settings.notAPhoto);
      return jpeg;
    }
    const { data } = pen.getImageData(0, 0, width, height);
    const greys = new Uint8Array(width * height);
    for (let at = 0; at < greys.length; at++) greys[at] = (77 * data[4 * at] + 150 * data[4 * at + 1] + 29 * data[4 * at + 2]) >> 8;
    return new Blob([["P5", width, height, "255\n"].join(" "), greys]);
  } finally {
    photo.removeAttribute("src");
    canvas.width = 0;
  }
}
