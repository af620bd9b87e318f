// A soft tone for a move, an ending and your turn online. Only sound-switch.js loads this.

import { $, $$, on } from "../web/dom.js";

// In hertz, played one after the other.
const TUNES = { X: [392], O: [330], turn: [523, 659], win: [523, 659, 784], draw: [440, 440], loss: [392, 311] };
const NOTE = 0.13; // seconds
const audio = new AudioContext();
let heard = look();

function look() {
  return {
    marks: $$("#board [data-mark=X], #board [data-mark=O]").length,
    mood: $(".board").dataset.mood,
    myTurn: !!$(".frame.live") && !!$("#board [data-plays]"),
  };
}

function tuneFor(now) {
  if (now.mood && !heard.mood && !$("#step-back")) return now.mood;
  if (now.myTurn && !heard.myTurn) return "turn";
  return now.marks > heard.marks && ($(".pending") ?? $("#board .last"))?.dataset.mark;
}

function play(tune) {
  // Until the first gesture on this page, tones would pile up and all sound at once.
  if (audio.state !== "running" || !$("#sound[aria-pressed=true]")) return;
  TUNES[tune]?.forEach((frequency, i) => {
    const start = audio.currentTime + i * NOTE;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.12, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.03, 0.06);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

function listen() {
  const now = look();
  play(tuneFor(now));
  heard = now;
}

// As the events bubble, by when the other scripts have drawn their marks.
for (const type of ["game:busy", "game:swapped", "game:idle"]) addEventListener(type, listen);
for (const type of ["pointerup", "keydown"]) on(type, () => audio.resume());
on("sound:switched", () => audio.resume().then(() => play("X"))); // a sample
