// @ts-check

/** What the game asks of the page. The other half is `src/ui/host.rs`. */
const serriedHost = {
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
    const href = `data:text/csv;charset=utf-8,${encodeURIComponent(text)}`;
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
