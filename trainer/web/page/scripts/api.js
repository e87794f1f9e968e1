// Requests to the trainer's server. Each one carries the token of the page's address.

import { html } from "./dom.js";
import { t } from "./text.js";

const SAVING_MILLISECONDS = 600_000;
const NEWLINE = 10;
const token = new URLSearchParams(location.search).get("token") ?? "";

/** An error whose message is in the page's language, as the browser's own are not. */
class Problem extends Error {}

export function messageOf(error) {
  if (!(error instanceof Problem)) console.error(error);
  return error instanceof Problem ? error.message : t("error.request");
}

export const address = (path, query = {}) => `api/${path}?${new URLSearchParams({ ...query, token })}`;

/** The server sends bytes in base64. */
export const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export function socketTo(path) {
  const url = new URL(address(path), location.href);
  url.protocol = "ws:";
  return new WebSocket(url);
}

async function send(method, path, body, query) {
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(address(path, query), { method, body: content }).catch(() => {
    throw new Problem(t("error.server"));
  });
  if (response.ok) return response;
  if (response.status === 403) throw new Problem(t("error.token"));
  const { kind = "unknown" } = await response.json().catch(() => ({}));
  throw new Problem(t(`error.${kind}`));
}

export const request = async (method, path, body, query) => (await send(method, path, body, query)).json();

export const get = (path, query) => request("GET", path, undefined, query);

/** A recording comes as a line of JSON, the spectrogram's shades, and a WAV file. */
export async function requestPlayback(...what) {
  const bytes = new Uint8Array(await (await send(...what)).arrayBuffer());
  const shadesAt = bytes.indexOf(NEWLINE) + 1;
  const { frames, ...facts } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, shadesAt)));
  const soundAt = shadesAt + facts.spectrogram.rows * facts.spectrogram.columns;
  return {
    ...facts,
    frames: frames.map(([time, formants, mouth, spot, inside]) => ({ time, formants, mouth, spot, inside })),
    shades: bytes.slice(shadesAt, soundAt),
    sound: new Blob([bytes.subarray(soundAt)], { type: "audio/wav" }),
  };
}

export function saveBlob(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MILLISECONDS);
}

/** Hands the answer to the browser to save. Unlike a plain link, it raises if the server refuses. */
export async function download(path, query, name) {
  saveBlob(await (await send("GET", path, undefined, query)).blob(), name);
}
