// Kibitz's own card faces. Each names its colour too, for players who cannot tell them apart.

import { html, svg } from "./dom.js";

const COLOURS = {
  R: "red", Y: "yellow", G: "green", B: "blue", P: "pink", T: "teal", O: "orange", V: "purple",
};
const SYMBOLS = {
  R: "M66 84V54a16 16 0 0 0-32 0v28M23 71l11 13 11-13",
  S: "M50 38a23 23 0 1 0 0 46a23 23 0 1 0 0-46M34 77l32-32",
};

function parts({ code }) {
  const colour = COLOURS[code[0]];
  if (colour) return { colour, face: code.slice(1) };
  return { colour: code === "?" ? "unseen" : "wild", face: code };
}

/** The large card. With no card, the empty place where one will be. */
export function drawCard(card) {
  const { colour, face } = parts(card ?? { code: "?" });
  const stripes = colour === "wild" ? ["red", "yellow", "green", "blue"] : [];
  return svg(
    "svg",
    { class: `card ${colour}`, viewBox: "0 0 100 140", role: "img",
      "aria-label": `Top card: ${card?.name ?? "not seen yet"}` },
    svg("rect", { class: "edge", width: 100, height: 140, rx: 11 }),
    svg("rect", { class: "field", x: 5, y: 5, width: 90, height: 130, rx: 7 }),
    ...stripes.map((stripe, index) =>
      svg("rect", { class: `field ${stripe}`, x: 14 + 18 * index, y: 14, width: 18, height: 10 })),
    face in SYMBOLS
      ? svg("path", { class: "symbol", d: SYMBOLS[face] })
      : svg("text", { x: 50, y: 86, "font-size": [72, 54, 36][face.length - 1] }, face),
    svg("text", { x: 50, y: 122, "font-size": 16 }, colour === "unseen" ? "" : colour.toUpperCase()),
  );
}

/** A card small enough for a line of the turn list, with its code from the log. */
export function drawChip(card) {
  return html("span", { class: `chip ${parts(card).colour}`, title: card.name }, card.code);
}
