import { signal } from "@preact/signals";
import type { News } from "./types";

/** Whether the last request reached the server. */
export const connected = signal(true);

export const scenePath = (name: string, rest = "") => `api/scenes/${encodeURIComponent(name)}${rest}`;

/** Sends a GET, or a POST if there is a body. A refusal is thrown, in the server's words. */
export async function request(path: string, body?: unknown, abort?: AbortSignal): Promise<Response> {
  const init = body === undefined ? {} : { method: "POST", body: body instanceof FormData ? body : JSON.stringify(body) };
  const response = await fetch(path, { ...init, signal: abort }).catch((error) => {
    if (abort?.aborted) throw error;
  });
  connected.value = response !== undefined && response.status !== 401;
  if (!response) throw new Error("The studio has stopped, so that was not done.");
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

export async function json<T>(path: string, body?: unknown, abort?: AbortSignal): Promise<T> {
  return (await request(path, body, abort)).json();
}

/** Yields each line of a streamed answer as it comes, and throws one that tells of an error. */
export async function* stream(path: string, body: unknown, abort?: AbortSignal): AsyncGenerator<News> {
  const reader = (await request(path, body, abort)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const news: News = JSON.parse(line);
      if (news.error) throw new Error(news.error);
      yield news;
    }
  }
}
