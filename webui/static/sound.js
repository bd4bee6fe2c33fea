// Two notes when an alarm is raised, because players look at the board and not at the screen.

import { byId, setText } from "./dom.js";
import { alarms } from "./marks.js";

const NOTES_HZ = [880, 660];
const NOTE_SECONDS = 0.22;

let audio = null;
let sounded = "";

export function soundNewAlarms(state) {
  const [flag] = alarms(state);
  const alarm = flag ? `${flag.turn} ${flag.code}` : "";
  if (audio && alarm && alarm !== sounded) chime();
  sounded = alarm;
}

function chime() {
  NOTES_HZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.5, start).linearRampToValueAtTime(0, start + NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + NOTE_SECONDS);
  });
}

// Browsers keep a page silent until it is clicked, so sound starts off.
byId("sound").onclick = () => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  byId("sound").setAttribute("aria-pressed", Boolean(audio));
  setText("sound", audio ? "Sound: on" : "Sound: off");
  if (audio) chime();
};
