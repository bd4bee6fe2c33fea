// The camera's picture, with the grid and the pile drawn where the referee sees them.

import { byId, redraw, setText, svg } from "./dom.js";
import { markedSquares } from "./marks.js";

const PICTURE_MS = 100;
const RETRY_MS = 1000;
const STATUSES = {
  searching: "Searching",
  watching: "Watching",
  hand: "Waiting for hands to leave",
  finished: "Finished",
  failed: "Stopped",
};

export function showCamera(state) {
  byId("status").dataset.status = state.status;
  setText("status", STATUSES[state.status]);
  setText("source", state.source);

  const { picture_size: size, board_corners: board, pile_corners: pile } = state;
  const marks = [...markedSquares(state)];
  redraw("overlay", [size, board, pile, marks], () => {
    if (!size) return [];
    byId("overlay").setAttribute("viewBox", `0 0 ${size[0]} ${size[1]}`);
    const letterSize = Math.max(size[0] / 16, size[1] / 9) * 0.45;
    return [
      ...(board ? drawGrid(perspective(board), marks, letterSize) : []),
      ...(pile ? [svg("polygon", { class: "pile", points: pile.join(" ") })] : []),
    ];
  });
}

function drawGrid(at, marks, letterSize) {
  const outline = (file, rank, side) =>
    [at(file, rank), at(file + side, rank), at(file + side, rank + side), at(file, rank + side)]
      .join(" ");
  const lines = [1, 2, 3, 4, 5, 6, 7].map((n) => `M${at(n, 0)}L${at(n, 8)}M${at(0, n)}L${at(8, n)}`);
  const label = (text, [x, y]) => svg("text", { x, y, "font-size": letterSize }, text);
  return [
    ...marks.map(([square, mark]) => svg("polygon", {
      "data-mark": mark,
      "data-square": square,
      points: outline(square.charCodeAt(0) - "a".charCodeAt(0), square[1] - 1, 1),
    })),
    svg("path", { class: "grid", d: lines.join("") }),
    svg("polygon", { class: "outline", points: outline(0, 0, 8) }),
    label("a1", at(0.5, 0.5)),
    label("h8", at(7.5, 7.5)),
  ];
}

/** Maps a place on the board, in squares from a1's outer corner, to the picture. */
function perspective([a1, h1, h8, a8]) {
  const minus = (p, q) => [p[0] - q[0], p[1] - q[1]];
  const cross = (p, q) => p[0] * q[1] - p[1] * q[0];
  // Weights for h1 and a8 against a1 that send the fourth corner to h8.
  const [toA1, toH1, toA8] = [a1, h1, a8].map((corner) => minus(corner, h8));
  const area = cross(toH1, toA8);
  const h1Weight = cross(toA1, toA8) / area, a8Weight = cross(toH1, toA1) / area;
  return (file, rank) => {
    const weights = [8 - file - rank, file * h1Weight, rank * a8Weight];
    const total = weights[0] + weights[1] + weights[2];
    return [0, 1].map((axis) =>
      (weights[0] * a1[axis] + weights[1] * h1[axis] + weights[2] * a8[axis]) / total);
  };
}

/** Asks for the next picture only once the last is drawn, so a slow machine never lags. */
export async function followPicture() {
  let shown = "";
  for (;;) {
    let pause = PICTURE_MS;
    try {
      if (!document.hidden) shown = await drawNewerPicture(shown);
    } catch {
      pause = RETRY_MS; // The banner reports a lost connection.
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

async function drawNewerPicture(shownTag) {
  const response = await fetch("/api/picture", { headers: { "If-None-Match": shownTag } });
  if (response.status !== 200) return shownTag;
  const picture = await createImageBitmap(await response.blob());
  const canvas = byId("picture");
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
  return response.headers.get("ETag");
}
