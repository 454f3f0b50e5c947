// @ts-check

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} text
 * @param {boolean} reloadMayHelp
 */
function halt(text, reloadMayHelp) {
  element("message").textContent = text;
  element("progress").hidden = true;
  element("reload").hidden = !reloadMayHelp;
  element("reload").onclick = () => location.reload();
  element("curtain").hidden = false;
}

/** A canvas wider than the largest texture stops the game, so on such a screen the table is kept smaller. */
function limitCanvas(/** @type {WebGL2RenderingContext} */ webgl) {
  const limit = `${Math.floor(webgl.getParameter(webgl.MAX_TEXTURE_SIZE) / devicePixelRatio)}px`;
  Object.assign(element("table").style, { maxWidth: limit, maxHeight: limit });
}

/** The address has done its work. Left there, a reload would start afresh over the autosave. */
function forgetLevel() {
  const address = new URL(location.href);
  for (const name of ["level", "campaign", "seed", "players"]) address.searchParams.delete(name);
  // A battle online is on its server, so a reload may go straight back to it.
  if (!address.hash.startsWith("#online=")) address.hash = "";
  history.replaceState(null, "", address);
  // A link that differs only after its # does not load the page again by itself.
  addEventListener("hashchange", () => location.hash && location.reload());
}

/** The copy in one file has nothing beside it to keep. */
function keepForOffline(/** @type {string} */ url) {
  if (url.startsWith("data:")) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: "manifest.json" }));
  document.head.append(Object.assign(document.createElement("link"), { rel: "apple-touch-icon", href: "touch-icon.png" }));
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}

/**
 * Fetches the packed module behind a loading bar, and starts the game. The module is unpacked here because
 * static hosts often serve WebAssembly uncompressed, and a memory stick always does.
 * @param {(options: {module_or_path: Uint8Array}) => Promise<unknown>} init
 * @param {(packed: Uint8Array) => Uint8Array} unpack
 * @param {string} url
 * @param {number} size
 */
export async function start(init, unpack, url, size) {
  const webgl = document.createElement("canvas").getContext("webgl2");
  if (!webgl) {
    return halt("Serried needs WebGL2, which this browser lacks or has turned off. Try a current Firefox, Chrome, Edge or Safari, with graphics acceleration on.", false);
  }
  limitCanvas(webgl);
  const stopped = () => halt("The game has stopped. Reload, and Continue will bring your battle back.", true);
  element("serried").addEventListener("webglcontextlost", stopped);
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stopped());

  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    let loaded = 0;
    const meter = new TransformStream({
      transform(chunk, controller) {
        loaded += chunk.length;
        /** @type {HTMLProgressElement} */ (element("progress")).value = loaded / size;
        controller.enqueue(chunk);
      },
    });
    const packed = await new Response(response.body.pipeThrough(meter)).arrayBuffer();
    await init({ module_or_path: unpack(new Uint8Array(packed)) });
  } catch (error) {
    return halt(`Serried could not be loaded: ${error instanceof Error ? error.message : error}.`, true);
  }
  forgetLevel();
  keepForOffline(url);
  element("curtain").hidden = true;
  element("serried").focus();
}
