// Requests to the trainer's server. Each one carries the token of the page's address.

import { t } from "./text.js";

const token = new URLSearchParams(location.search).get("token") ?? "";

export const address = (path, query = {}) => `api/${path}?${new URLSearchParams({ ...query, token })}`;

export async function request(method, path, body, query) {
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(address(path, query), { method, body: content }).catch(() => {
    throw new Error(t("error.server"));
  });
  if (response.ok) return response.json();
  if (response.status === 403) throw new Error(t("error.token"));
  if (response.status === 409) throw new Error(t("error.name"));
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? t("error.unknown"));
}

export const get = (path) => request("GET", path);
