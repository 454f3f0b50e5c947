// Serves the built site as a static host would, on a good day or a bad one.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";

export const dist = new URL("../dist/", import.meta.url);
/** A sub-path, so that an absolute address in the site would fail. */
const HOME = "/club/serried/";
const TEXTS = { html: "text/html", js: "text/javascript", json: "application/json", svg: "image/svg+xml" };

export async function serve() {
  let version = "";
  let isStalled = false;
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, "http://localhost");
    if (pathname === `${HOME}index.html`) return response.writeHead(308, { Location: HOME + search }).end();
    const name = pathname === HOME ? "index.html" : basename(pathname).replace(version, "");
    const body = pathname.startsWith(HOME) && (await readFile(new URL(name, dist)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    const type = TEXTS[name.split(".").pop()];
    response.writeHead(200, type ? { "Content-Type": type } : {});
    if (isStalled) return response.write(body.subarray(0, 100));
    response.end(type ? body.toString().replace(/serried-\d+\.bin/, `${version}$&`) : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${HOME}`,
    /** A new version is the same game under another name. */
    publishAnother: () => (version = "another-"),
    /** From now on each answer begins, and never ends. */
    stall: () => (isStalled = true),
    close: () => server.close().closeAllConnections(),
  };
}
