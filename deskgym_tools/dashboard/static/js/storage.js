// What the browser remembers. Inside another site's frame it may refuse, and then the page does.

import { parse } from "./json.js";

function shelf(name) {
  const unsaved = new Map();
  return {
    get(key) {
      try {
        return parse(window[name].getItem(`deskgym.v1.${key}`));
      } catch {
        return unsaved.get(key) ?? null;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(`deskgym.v1.${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const lasting = shelf("localStorage");
export const forThisTab = shelf("sessionStorage");
