// The strip that is read from across the table: top card, whose turn, and any alarm.

import { drawCard } from "./cards.js";
import { byId, redraw, setText } from "./dom.js";
import { alarms, flagTitle } from "./marks.js";

const RESULTS = { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½" };

export function showBanner(state) {
  say(mostUrgent(state));
  setText("game", state.game);
  byId("simulated").hidden = !state.simulated;

  byId("top-card").hidden = !state.uses_cards;
  redraw("top-card", state.top_card, () => [drawCard(state.top_card)]);

  const pile = byId("draw-pile");
  pile.hidden = state.cards_to_draw === null || byId("banner").dataset.mood !== "turn";
  pile.classList.toggle("due", state.reshuffle_due);
  setText(
    "draw-pile",
    state.reshuffle_due ? "Time to reshuffle" : `Draw pile: ${state.cards_to_draw}`,
  );
}

export function showDisconnected() {
  byId("draw-pile").hidden = true;
  say({
    mood: "offline",
    headline: "Kibitz is not running",
    detail: "Nobody is refereeing. This page will carry on when Kibitz is started again.",
  });
}

function mostUrgent(state) {
  const [flag] = alarms(state);
  if (state.status === "failed") {
    return { mood: "trouble", headline: "Not refereeing", detail: state.status_message };
  }
  if (flag) {
    const who = flag.side ? `${state[flag.side]}: ` : "";
    const headline = who + flagTitle(flag);
    return { mood: "alarm", headline, detail: flag.message, remedy: flag.remedy };
  }
  if (state.result !== "*") {
    const headline = `Game over: ${RESULTS[state.result]}`;
    return { mood: "over", headline, detail: state.result_reason };
  }
  if (state.status === "finished") {
    return { mood: "over", headline: "End of the recording", detail: summary(state) };
  }
  if (state.status === "searching" || !state.side_on_turn) {
    return { mood: "trouble", headline: "Looking for the table…", detail: state.status_message };
  }
  const task = state.uses_cards && !state.card_pending ? "to play a card" : "to play";
  const side = state.side_on_turn;
  return { mood: "turn", side, headline: `${state[side]} ${task}`, detail: state.allows };
}

function summary(state) {
  const counted = (count, noun) => `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;
  const standing = state.flags.filter((flag) => flag.state !== "repaired");
  return `It showed ${counted(state.turns.length, "turn")} and ${counted(standing.length, "flag")}.`;
}

function say({ mood, headline, detail, remedy = "", side = "" }) {
  byId("banner").dataset.mood = document.body.dataset.mood = mood;
  byId("side-dot").hidden = !side;
  byId("side-dot").className = `dot ${side}`;
  byId("remedy").hidden = !remedy;
  setText("headline", headline);
  setText("detail", detail);
  setText("remedy", remedy);
  document.title = `${headline} · Kibitz`;
}
