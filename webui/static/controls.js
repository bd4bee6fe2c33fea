// The buttons and their keys.

import { send } from "./connection.js";
import { byId, setText } from "./dom.js";

const TOAST_MS = 2000;
const KEYS = { u: "uno", c: "catch" };

let gameUnderWay = false;
let toastTimer;

export function showControls(state) {
  gameUnderWay = state.live && state.turns.length > 0 && state.result === "*";
  byId("calls").hidden = !state.uses_cards;
  byId("uno").disabled = byId("catch").disabled = !state.listening;
  byId("new-game").disabled = false;
  setText("new-game", state.live ? "New game" : "Play again");
}

export function disableControls() {
  for (const id of ["uno", "catch", "new-game"]) byId(id).disabled = true;
}

async function command(name, confirmation) {
  const taken = await send(name);
  setText("toast", taken ? confirmation : "Kibitz did not get that.");
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

function startAgain() {
  byId("confirm").close();
  command("new-game", "Starting again");
}

byId("uno").onclick = () => command("uno", "“Uno!”");
byId("catch").onclick = () => command("catch", "Catch called");
byId("new-game").onclick = () => (gameUnderWay ? byId("confirm").showModal() : startAgain());
byId("start-again").onclick = startAgain;
byId("keep-playing").onclick = () => byId("confirm").close();

document.addEventListener("keydown", (event) => {
  const button = KEYS[event.key.toLowerCase()];
  const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (button && plain && !byId("calls").hidden && !byId("confirm").open) byId(button).click();
});
