// Draws each snapshot that the server sends.

import { showBanner, showDisconnected } from "./banner.js";
import { showBoard } from "./board.js";
import { showCamera, followPicture } from "./camera.js";
import { connect } from "./connection.js";
import { disableControls, showControls } from "./controls.js";
import { showFlags, showNotices, showTurns } from "./lists.js";
import { showQuestion } from "./question.js";
import { soundNewAlarms } from "./sound.js";

const PARTS = [
  showBanner, showBoard, showCamera, showControls, showFlags, showNotices, showQuestion,
  showTurns, soundNewAlarms,
];

connect({
  onState: (state) => PARTS.forEach((show) => show(state)),
  onLost() {
    showDisconnected();
    disableControls();
    showQuestion({ question: null });
  },
});
followPicture();
