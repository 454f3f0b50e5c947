// @ts-check
// Comes before the game's own script, which takes hold of `AudioContext` as it loads.

// Browsers keep sound suspended until a gesture, and the game makes its audio context before the first.
if (window.AudioContext) {
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      // A phone suspends it again after a call or a spell in the background.
      for (const gesture of ["pointerup", "touchend", "keydown"]) {
        addEventListener(gesture, () => this.state === "running" || void this.resume(), { capture: true });
      }
    }
  };
}
