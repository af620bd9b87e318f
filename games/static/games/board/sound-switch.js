// The Sound switch. The tones are fetched only once it is on.

import { $, notice } from "../web/dom.js";

const sound = $("#sound");

async function setSound(isOn) {
  sound.setAttribute("aria-pressed", isOn);
  try {
    if (isOn) await import(sound.dataset.tones);
  } catch {
    sound.dataset.tones += "?"; // a browser never fetches a failed module's address again
    notice.textContent = notice.dataset.offline;
    setSound(false);
  }
}

if (sound) {
  sound.onclick = () => {
    const isOn = sound.matches("[aria-pressed=false]");
    setSound(isOn).then(() => htmx.trigger(sound, "sound:switched"));
    localStorage.sound = isOn;
  };
  // A browser that blocks storage throws, which in a task of its own stops nothing else.
  queueMicrotask(() => setSound(localStorage.sound === "true"));
}
