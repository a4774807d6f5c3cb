// Texts with pictures in them.

import { getFile } from "./api.js";
import { h } from "./dom.js";

/**
 * A text's stretches, each drawn by `draw`, with its pictures between them. A picture is
 * `{ offset, path }`: it stands after that many characters, and the server has it at that path.
 */
export function withPictures(text, images, draw) {
  if (!images?.length) return text && draw(text);
  const characters = [...text];
  const parts = [];
  let start = 0;
  const addText = (end) => start < end && parts.push(draw(characters.slice(start, end).join("")));
  for (const { offset, path } of images) {
    addText(Math.min(offset, characters.length));
    parts.push(picture(path));
    start = characters[offset] === "\n" ? offset + 1 : offset;
  }
  addText(characters.length);
  return parts;
}

/** It is drawn on a canvas, since the request of an `img` could not carry the token. */
export function picture(path) {
  const canvas = h("canvas.picture", {
    role: "img",
    "aria-label": "A picture that the agent was shown",
    "aria-busy": true,
  });
  getFile(path)
    .then((file) => createImageBitmap(file))
    .then((bitmap) => {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height, ariaBusy: null });
      canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
      canvas.dispatchEvent(new Event("drawn", { bubbles: true }));
    })
    .catch(() => canvas.replaceWith(h("em.none", {}, "A picture that could not be loaded.")));
  return canvas;
}
