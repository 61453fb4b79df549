// Calls the server.

import { byId, filledIn } from "./dom.js";

export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

let askingForToken = null;

async function askForToken() {
  byId("token-hint").textContent = sessionStorage.getItem("token")
    ? "That token was not accepted."
    : "It is the value of DENOTA_TOKEN where the server was started.";
  const given = await filledIn(byId("token"));
  askingForToken = null;
  if (!given) throw new Refusal("This server needs its token. Reload the page to enter it.");
  sessionStorage.setItem("token", given.token);
}

export async function call(path, options = {}) {
  const token = sessionStorage.getItem("token");
  const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    throw new Refusal("The server cannot be reached. Is denota serve still running?");
  });
  if (response.status === 401) {
    await (askingForToken ??= askForToken());
    return call(path, options);
  }
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? `The server failed, with status ${response.status}.`, response.status);
}

export const get = async (path) => (await call(path)).json();

/** A table or graph on the server. It has a `file` if this page uploaded it. */
export class Source {
  constructor(description, file = null, options = {}) {
    Object.assign(this, { description, file, options });
  }

  static async upload(file, options = {}) {
    const body = new FormData();
    for (const [name, value] of Object.entries(options)) if (value.trim()) body.append(name, value);
    body.append("file", file);
    const response = await call("sources", { method: "POST", body });
    return new Source(await response.json(), file, options);
  }

  async get(path) {
    return (await this.#whileThere((id) => call(`sources/${id}/${path}`))).json();
  }

  post(path, fields) {
    const headers = { "Content-Type": "application/json" };
    return this.#whileThere((source) =>
      call(path, { method: "POST", headers, body: JSON.stringify({ source, ...fields }) }),
    );
  }

  async displayed(path, fields) {
    return (await this.post(`${path}?display=true`, fields)).json();
  }

  /** A failure needs no report: the server frees an idle upload by itself. */
  release() {
    if (this.file) call(`sources/${this.description.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
  }

  /** An upload that the server has let go, or lost in a restart, is sent again. */
  async #whileThere(request) {
    try {
      return await request(this.description.id);
    } catch (error) {
      if (error.status !== 404) throw error;
      if (!this.file) throw new Refusal("The server has been restarted. Reload the page.");
      this.description = (await Source.upload(this.file, this.options)).description;
      return request(this.description.id);
    }
  }
}
