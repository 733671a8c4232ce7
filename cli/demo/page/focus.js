// Decides when the message box gets the focus. On a touch screen that raises the keyboard, over the board.

import { byId } from "./dom.js";

let isByTouch = matchMedia("(pointer: coarse)").matches;

addEventListener("pointerdown", ({ pointerType }) => (isByTouch = pointerType !== "mouse"), true);

/** With a mouse or keys, go back to the box, ready for the next word. After a touch, leave the focus alone. */
export function readyToType() {
  if (!isByTouch) byId("box").focus();
}

/** As `readyToType`, but a touch also puts the keyboard away. A box that kept the focus would raise it again. */
export function afterPress() {
  if (isByTouch) byId("box").blur();
  readyToType();
}
