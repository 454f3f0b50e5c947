// @ts-check

/** One more than the largest file that the game takes, so that it can say when one is too big. */
const MOST_BYTES = (64 << 20) + 1;

/** @type {(name: string, bytes: Uint8Array) => void} */
let receive = () => {};

/** @param {File | undefined} file */
async function deliver(file) {
  if (file) receive(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
}

/** What the game asks of the page. The other half is `src/ui/host/page.rs`. */
const serriedHost = {
  site: () => (location.protocol === "file:" ? undefined : location.origin + location.pathname),

  /** @param {typeof receive} receiver */
  listen(receiver) {
    receive = receiver;
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      void deliver(event.dataTransfer?.files[0]);
    });
  },

  pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => deliver(input.files?.[0]);
    input.click();
  },

  /**
   * A page that may not use the clipboard shows the link, to be copied by hand.
   * @param {string} link
   */
  async copy(link) {
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      prompt("Copy this link:", link);
    }
  },

  /**
   * A browser allows this only just after a key or a click. When it refuses, the show goes on in its tab.
   * @param {boolean} fill
   */
  fillScreen(fill) {
    if (fill === Boolean(document.fullscreenElement) || !document.fullscreenEnabled) return;
    (fill ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
  },

  /**
   * @param {string | undefined} lesson
   * @param {number} slide
   */
  bookmark(lesson, slide) {
    const address = new URL(location.href);
    for (const name of ["show", "slide"]) address.searchParams.delete(name);
    if (lesson) {
      address.searchParams.set("show", lesson);
      address.searchParams.set("slide", String(slide));
    }
    history.replaceState(null, "", address);
  },

  /**
   * @param {string} name
   * @param {string} text
   */
  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },

  /** @param {string} page */
  print(page) {
    document.getElementById("printout")?.remove();
    const frame = Object.assign(document.createElement("iframe"), { id: "printout", srcdoc: page });
    frame.sandbox.add("allow-same-origin", "allow-modals");
    frame.style.cssText = "position: fixed; width: 0; height: 0; border: 0";
    frame.onload = () => {
      frame.contentWindow?.print();
      document.getElementById("serried")?.focus();
    };
    document.body.append(frame);
  },
};
Object.assign(window, { serriedHost });
