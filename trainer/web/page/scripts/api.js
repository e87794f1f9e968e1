// Requests to the trainer's server. Each one carries the token of the page's address.

import { t } from "./text.js";

const token = new URLSearchParams(location.search).get("token") ?? "";

/** An error whose message is in the page's language, as the browser's own are not. */
class Problem extends Error {}

export function messageOf(error) {
  if (!(error instanceof Problem)) console.error(error);
  return error instanceof Problem ? error.message : t("error.request");
}

export const address = (path, query = {}) => `api/${path}?${new URLSearchParams({ ...query, token })}`;

export async function request(method, path, body, query) {
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(address(path, query), { method, body: content }).catch(() => {
    throw new Problem(t("error.server"));
  });
  if (response.ok) return response.json();
  if (response.status === 403) throw new Problem(t("error.token"));
  const { kind = "unknown" } = await response.json().catch(() => ({}));
  throw new Problem(t(`error.${kind}`));
}

export const get = (path) => request("GET", path);
