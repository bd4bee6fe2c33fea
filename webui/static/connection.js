// The page's two lines to the server: snapshots in, commands out.

const SILENCE_MS = 6000;
const RETRY_MS = 1500;

/** Follows the server for as long as the page is in view, across restarts. */
export function connect({ onState, onLost }) {
  let events, timer;

  function close() {
    clearTimeout(timer);
    events?.close();
  }

  function lost() {
    close();
    onLost();
    timer = setTimeout(open, RETRY_MS);
  }

  function heard() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function open() {
    close();
    events = new EventSource("/api/events");
    events.addEventListener("heartbeat", heard);
    events.addEventListener("error", lost);
    events.addEventListener("state", (event) => {
      heard();
      onState(JSON.parse(event.data));
    });
    heard();
  }

  // A browser allows six connections to one server, and forgotten tabs would use them all up.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : open()));
  open();
}

/** Resolves to whether the server took the command. */
export const send = (command) => post("/api/command", { command });

export const sendAnswer = (question, choice) => post("/api/answer", { question, choice });

async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    return response.ok;
  } catch {
    return false;
  }
}
