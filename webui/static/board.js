// The board as the referee has it, from White's side.

import { classes, html, redraw } from "./dom.js";
import { markedSquares } from "./marks.js";

const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

export function showBoard(state) {
  const marks = markedSquares(state);
  const letters = (state.fen ?? "8/8/8/8/8/8/8/8")
    .replaceAll("/", "")
    .replace(/\d/g, (count) => ".".repeat(count));
  const moved = [state.last_move?.slice(0, 2), state.last_move?.slice(2, 4)];

  redraw("board", [letters, moved, [...marks]], () =>
    [...letters].map((letter, index) => {
      const file = index % 8, rank = 8 - Math.floor(index / 8);
      const name = "abcdefgh"[file] + rank;
      const looks = { square: true, dark: (file + rank) % 2, moved: moved.includes(name) };
      return html(
        "div",
        { class: classes(looks), "data-square": name, "data-mark": marks.get(name) ?? "" },
        letter !== "." && drawPiece(letter, name),
      );
    }));

  redraw("ranks", true, () => [..."87654321"].map((rank) => html("span", {}, rank)));
  // Cards name files by number, so each file shows its number too.
  redraw("files", state.uses_cards, () => [..."abcdefgh"].map((file, index) =>
    html("span", {}, file, state.uses_cards && html("small", {}, ` ${index + 1}`))));
}

function drawPiece(letter, square) {
  const kind = letter.toLowerCase();
  const side = letter === kind ? "black" : "white";
  return html("img", {
    src: `/pieces/${side}-${kind}.svg`, alt: `${side} ${KINDS[kind]} on ${square}`,
    draggable: false,
  });
}
