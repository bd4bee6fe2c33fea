// The referee's question, with a button for each candidate.

import { sendAnswer } from "./connection.js";
import { byId, html, redraw } from "./dom.js";

export function showQuestion({ question }) {
  byId("question").hidden = !question;
  redraw("question", question, () =>
    question ? [html("p", {}, question.message), ...question.choices.map(drawChoice)] : [],
  );

  function drawChoice(label, index) {
    const button = html("button", { type: "button" }, label[0].toUpperCase() + label.slice(1));
    button.onclick = () => sendAnswer(question.id, index);
    return button;
  }
}
