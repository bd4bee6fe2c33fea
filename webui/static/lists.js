// The lists of turns, flags and notices.

import { drawChip } from "./cards.js";
import { byId, classes, html, redraw, setText } from "./dom.js";
import { flagTitle } from "./marks.js";

const CALLS = { uno: "uno!", "uno-late": "late uno", "uno?": "uno?", catch: "caught" };
const FLAG_STATES = { active: "Put it right now", "played-on": "Stands", repaired: "Put right" };

export function showTurns({ turns }) {
  const list = byId("turns");
  // Someone who has scrolled back to read is left where they are.
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  if (redraw("turns", turns, () => turns.map(drawTurn)) && atEnd) {
    list.scrollTop = list.scrollHeight;
  }
}

function drawTurn(turn) {
  return html(
    "li",
    { class: classes({ flagged: turn.flagged, provisional: turn.provisional }) },
    html("span", { class: "number" }, String(turn.number)),
    html("span", { class: `dot ${turn.side}`, role: "img", "aria-label": turn.side }),
    turn.card && drawChip(turn.card),
    turn.action && html("span", { class: "action" }, turn.action),
    ...turn.discards.map(drawChip),
    ...turn.calls.map((call) => html("span", { class: "call" }, CALLS[call])),
    turn.flagged && html("span", { class: "flag-mark", role: "img", "aria-label": "flagged" }, "!"),
  );
}

export function showFlags(state) {
  const standing = state.flags.filter((flag) => flag.state !== "repaired").length;
  setText("flag-count", String(standing));
  byId("flag-count").classList.toggle("some", standing > 0);
  const newestFirst = [...state.flags].sort((one, other) => other.turn - one.turn);
  if (redraw("flags", newestFirst, () => newestFirst.map((flag) => drawFlag(flag, state)))) {
    byId("flags").scrollTop = 0;
  }
}

function drawFlag(flag, state) {
  const who = flag.side ? `, ${state[flag.side]}` : "";
  return html(
    "li",
    { class: flag.state },
    html("strong", {}, `Turn ${flag.turn}${who}: ${flagTitle(flag)}`),
    html("span", { class: "flag-state" }, FLAG_STATES[flag.state]),
    html("p", {}, flag.message),
  );
}

export function showNotices({ notices }) {
  redraw("notices", notices, () => notices.map((notice) => html("li", {}, notice.message)));
}
