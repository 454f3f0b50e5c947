// The real server on the loopback address, and a line to it that can be cut.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { dist } from "./site.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/serried");

/** A browser trusts the loopback address as it does https. Under this name it does not, as on a club's Wi-Fi. */
const NAME = "club.test";
export const RESOLVING = [`--host-resolver-rules=MAP ${NAME} 127.0.0.1`, "--no-proxy-server"];

export async function startServer() {
  const data = mkdtempSync(join(tmpdir(), "serried-"));
  const flags = ["--listen", "127.0.0.1:0", "--data", data, "--site", fileURLToPath(dist)];
  const program = spawn(binary, ["serve", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => program.kill());
  const [greeting] = await once(program.stdout, "data");
  const port = Number(greeting.toString().match(/:(\d+)\//)[1]);
  return {
    port,
    url: `http://${NAME}:${port}/`,
    async api(path, body) {
      const request = body && { method: "POST", body: JSON.stringify(body) };
      return (await fetch(`http://127.0.0.1:${port}/api/battles${path}`, request)).json();
    },
    async close() {
      program.kill();
      await once(program, "exit");
      rmSync(data, { recursive: true });
    },
  };
}

export async function unreliableLine(port) {
  const sockets = new Set();
  let state = "up";
  const relay = createServer((near) => {
    if (state !== "up") return near.destroy();
    const far = connect(port, "127.0.0.1");
    near.pipe(far);
    far.on("data", (data) => state === "up" && near.write(data)).on("end", () => near.end());
    for (const socket of [near, far]) {
      sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    state = "down";
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: `http://${NAME}:${relay.address().port}/`,
    /** What is sent still arrives, but no answer does. */
    deafen: () => (state = "deaf"),
    cut,
    mend: () => (state = "up"),
    close() {
      cut();
      relay.close();
    },
  };
}
