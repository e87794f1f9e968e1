// The WebSocket. The microphone is open from `listen` until the screen is left or hidden.

import { socketTo } from "./api.js";

/** Returns a function that sends a command.
 * @param {import("./messages").Handlers} handlers */
export function listen(what, handlers, signal, isPaused = () => false) {
  const socket = socketTo("live");
  const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  const pauseIfHidden = () => send({ pause: document.hidden || isPaused() });
  const on = (type, handler) => socket.addEventListener(type, handler, { signal });

  on("open", () => {
    send(what);
    pauseIfHidden();
  });
  on("message", (event) => {
    const message = JSON.parse(event.data);
    handlers[message.type](message);
  });
  on("close", () => handlers.microphone({ status: "closed" }));
  document.addEventListener("visibilitychange", pauseIfHidden, { signal });
  if (signal.aborted) socket.close();
  signal.addEventListener("abort", () => socket.close());
  return send;
}
