// @ts-check
import { layOver } from "./overlay.js";

/** One more than the largest file that the game takes, so that it can say when one is too big. */
const MOST_BYTES = (64 << 20) + 1;

/** @type {(name: string, bytes: Uint8Array) => void} */
let receive = () => {};

/** @type {(news: unknown) => void} */
let report = () => {};

let hasAskedToPersist = false;

/** @param {BeforeUnloadEvent} event */
const askBeforeLeaving = (event) => event.preventDefault();

/** Safari clears a site's storage after seven days away, unless it is installed. Every browser on iOS is Safari inside. */
async function askToPersist() {
  const isPersisted = await navigator.storage?.persist?.().catch(() => false);
  const isForgetful = navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;
  if (isForgetful && !isPersisted) {
    report({
      say: "Safari clears saved battles after seven days away. To keep them, add this page to your Home Screen or Dock, or use Back up everything, under Saved battles.",
    });
  }
}

/** @param {File | undefined} file */
async function deliver(file) {
  if (file) receive(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
}

/** What the game asks of the page. The other half is `src/ui/host/page.rs`. */
const serriedHost = {
  site: () => (location.protocol === "file:" ? undefined : location.origin + location.pathname),

  hasTouchScreen: () => matchMedia("(pointer: coarse)").matches,

  /**
   * @param {typeof receive} receiver
   * @param {(json: string) => void} hear
   */
  listen(receiver, hear) {
    receive = receiver;
    report = (news) => hear(JSON.stringify(news));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      void deliver(event.dataTransfer?.files[0]);
    });
  },

  /** Safari reports no choice from an input that is not in the page. */
  pickFile() {
    const input = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
    // Otherwise the same file could not be chosen twice running.
    input.value = "";
    input.onchange = () => deliver(input.files?.[0]);
    input.click();
  },

  /** @param {string} controls */
  overlay(controls) {
    layOver(JSON.parse(controls), {
      typed: (id, text, entered) => report({ typed: { id, text, entered } }),
      tabbed: (id, tabbed) => report({ typed: { id, tabbed } }),
      scrolled: (id, scrolled) => report({ typed: { id, scrolled } }),
      run: (errand) => (errand.role === "copy" ? void serriedHost.copy(errand.link) : serriedHost.pickFile()),
    });
  },

  /** @param {boolean} isUnsaved */
  guardWork(isUnsaved) {
    if (isUnsaved) addEventListener("beforeunload", askBeforeLeaving);
    else removeEventListener("beforeunload", askBeforeLeaving);
    if (!hasAskedToPersist) void askToPersist();
    hasAskedToPersist = true;
  },

  /**
   * A page that may not use the clipboard shows the link, to be copied by hand.
   * @param {string} link
   */
  async copy(link) {
    try {
      await navigator.clipboard.writeText(link);
      report("copied");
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

  /** @param {string} fragment */
  markBattle(fragment) {
    history.replaceState(null, "", location.pathname + location.search + fragment);
  },

  /**
   * @param {string} name
   * @param {string} text
   */
  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },

  /**
   * The printout is part of this page, and all of it that is printed, since a phone prints a frame's parent instead.
   * @param {string} page
   */
  print(page) {
    const parsed = new DOMParser().parseFromString(page, "text/html");
    const printout = Object.assign(document.createElement("div"), { id: "printout" });
    printout.attachShadow({ mode: "open" }).append(...parsed.querySelectorAll("style"), ...parsed.body.children);
    document.getElementById("printout")?.remove();
    document.body.append(printout);
    // Outside the game's frame, which the dialog would hold up. The title names the file, if it is printed to one.
    setTimeout(() => {
      document.title = parsed.title;
      print();
      document.title = "Serried";
    });
  },
};
Object.assign(window, { serriedHost });
