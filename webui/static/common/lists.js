// The lists of turns and flags. Given `onOpen`, each line is a button.

import { COLOURS, drawChip } from "./cards.js";
import { button, classes, html, redraw, redrawEach } from "./dom.js";
import { flagBadge, flagHeading } from "./flags.js";
import { drawSide } from "./pieces.js";
import { seatName } from "./seats.js";

const NEAR_END_PX = 60;
const CALLS = { uno: "Uno!", "uno-late": "Late uno", "uno?": "Uno unverified", catch: "Caught" };

const drawCall = (call) =>
  html("span", { class: `badge ${call === "uno" ? "good" : "warning"}` }, CALLS[call] ?? call);

function line(parts, looks, key, onOpen) {
  const attributes = { class: `line ${looks}`, "data-key": key };
  const content = onOpen ? button(parts, onOpen, attributes) : html("div", attributes, parts);
  return html("li", {}, content);
}

/** `players` names the seats, in a game that has them. */
export function showTurnList(list, turns, onOpen, players = []) {
  // Someone who has scrolled back to read is left where they are.
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
  const drawLine = ([turn]) => line(
    turnParts(turn, players),
    classes({ flagged: turn.flagged, provisional: turn.provisional }),
    turn.number,
    onOpen && (() => onOpen(turn)),
  );
  if (!redrawEach(list, turns.map((turn) => [turn, players]), drawLine)) return;
  if (atEnd) list.scrollTop = list.scrollHeight;
  // One stop for the Tab key, however long the game.
  list.querySelectorAll("button").forEach((each, at) => {
    each.tabIndex = at === turns.length - 1 ? 0 : -1;
  });
}

/** Who played and what, for a line of a list. */
export const drawPlay = (turn, players) => [
  turn.seat ? html("bdi", { class: "player" }, seatName(players, turn.seat)) : drawSide(turn.side),
  turn.card && drawChip(turn.card),
  turn.colour && html("small", {}, `calls ${COLOURS[turn.colour]}`),
  turn.action && html(turn.seat && turn.card ? "small" : "span", { class: "action" }, turn.action),
  turn.discards.map(drawChip),
  turn.calls.map(drawCall),
];

const turnParts = (turn, players) => [
  html("span", { class: "number" }, turn.number),
  drawPlay(turn, players),
  turn.corrected && html("span", { class: "badge" }, "corrected"),
  turn.flagged && html("span", { class: "flag-mark", role: "img", "aria-label": "flagged" }, "!"),
];

export function showFlagList(list, state, onOpen) {
  const newestFirst = [...state.flags].sort((one, other) => other.turn - one.turn);
  const names = [state.white, state.black, state.players];
  redraw(list, [newestFirst, names], () => newestFirst.map((flag) => line(
    [html("strong", {}, flagHeading(flag, state)), flagBadge(flag),
      html("span", { class: "faint" }, flag.message)],
    `flag ${flag.state}`,
    `${flag.turn} ${flag.code}`,
    onOpen && (() => onOpen(flag)),
  )));
}
