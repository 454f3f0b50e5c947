// @ts-check
// A phone in the room. It runs on plain http, so it uses nothing that needs a secure context.
// Whatever comes from the server is set as text, never as markup. The other half is `src/online/room.rs`.

/** @typedef {{id: string, options: string[], "is-open": boolean, right: number[] | null, notes: string[], points: number}} Ballot */
/** @typedef {{title: string, caption: string, ballot: Ballot | null}} Slate */
/** @typedef {{command: string | null, fragment: string}} Dealt */
/** @typedef {{name: string, token: string, slate: Slate, voted: number | null, score: number, place: number, members: number, dealt: Dealt | null}} Pocket */
/** @typedef {"stranger" | {pocket?: Pocket, failed?: {kind: string, message: string}, farewell?: string}} Reply */

/** The server says something every fifteen seconds. */
const LONGEST_SILENCE = 40_000;
const LONGEST_WAIT = 4000;
const RETRY = 1500;

const { version } = document.documentElement.dataset;
const room = (location.pathname.split("/").pop() ?? "").toUpperCase();
const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const nameField = /** @type {HTMLInputElement} */ (element("name"));

/** @type {WebSocket | undefined} */
let socket;
/** @type {Pocket | undefined} */
let pocket;
/** A vote that the server has not yet counted. @type {{ballot: string, option: number} | undefined} */
let unsent;
let token = recall(`room/${room}`);
let isOver = false;
let timer = 0;

/** @param {string} key */
function recall(key) {
  try {
    return localStorage.getItem(`serried-pocket/${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(`serried-pocket/${key}`, value);
  } catch {
    // The page works until it is closed.
  }
}

/**
 * A screen reader reads out whatever is written, so what is unchanged is left alone.
 * @param {Element} target
 * @param {string} text
 */
function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} text */
const say = (text) => write(element("status"), text);

/** @param {number} milliseconds */
function reconnectAfter(milliseconds) {
  clearTimeout(timer);
  if (!isOver) timer = setTimeout(connect, milliseconds);
}

/** @param {object} call */
function send(call) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(call));
  reconnectAfter(LONGEST_WAIT);
}

function connect() {
  const address = new URL(`../api/live/${version}`, location.href);
  const own = new WebSocket(address.href.replace(/^http/, "ws"));
  socket?.close();
  socket = own;
  reconnectAfter(2 * LONGEST_WAIT);
  own.onopen = () => {
    send({ enter: { room, token, name: null } });
    if (unsent) send({ vote: unsent });
  };
  own.onmessage = (event) => socket === own && hear(JSON.parse(event.data));
  own.onclose = () => {
    if (socket !== own || isOver) return;
    say(`No connection.${unsent ? " Your vote is not in yet." : ""} Trying again. If it lasts, turn off mobile data.`);
    reconnectAfter(RETRY);
  };
}

/** @param {Reply} reply */
function hear(reply) {
  reconnectAfter(LONGEST_SILENCE);
  if (reply === "stranger") {
    pocket = undefined;
    show();
  } else if (reply.pocket) {
    pocket = reply.pocket;
    token = pocket.token;
    remember(`room/${room}`, token);
    if (unsent?.ballot !== pocket.slate.ballot?.id || unsent?.option === pocket.voted) unsent = undefined;
    show();
  } else if (reply.farewell || reply.failed?.kind === "not-found") {
    isOver = true;
    clearTimeout(timer);
    for (const id of ["door", "lesson"]) element(id).hidden = true;
    say(reply.farewell ?? reply.failed?.message ?? "");
  } else if (reply.failed) {
    unsent = undefined;
    if (pocket) show();
    say(reply.failed.message);
  }
}

function show() {
  element("door").hidden = Boolean(pocket);
  element("lesson").hidden = !pocket || Boolean(pocket.dealt && !pocket.slate.title);
  element("seat").hidden = !pocket?.dealt;
  if (!pocket) return say("");
  const { name, score, place, members, slate, dealt } = pocket;
  const standing = score > 0 ? `, ranked\u00a0${place}\u00a0of\u00a0${members}` : "";
  write(element("score"), `${name}: ${score} ${score === 1 ? "point" : "points"}${standing}`);
  write(element("title"), slate.title || "You are in");
  write(element("caption"), slate.caption || "Questions will appear here when the lesson asks them.");
  showOptions(slate.ballot, pocket.voted);
  if (dealt) showSeat(dealt);
  say(verdict(slate.ballot, pocket.voted));
}

/**
 * The buttons last as long as their ballot, so that the focus stays where it is.
 * @param {Ballot | null} ballot
 * @param {number | null} voted
 */
function showOptions(ballot, voted) {
  const list = element("options");
  if (list.dataset.ballot !== (ballot?.id ?? "")) {
    list.dataset.ballot = ballot?.id ?? "";
    list.replaceChildren(...(ballot?.options ?? []).map(optionButton));
  }
  for (const [option, button] of [...list.children].entries()) {
    button.setAttribute("aria-pressed", String(option === voted));
    button.setAttribute("aria-disabled", String(!ballot?.["is-open"]));
    button.classList.toggle("right", Boolean(ballot?.right?.includes(option)));
    write(button.children[0], ballot?.notes[option] ?? "");
  }
}

/**
 * @param {string} label
 * @param {number} option
 */
function optionButton(label, option) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.append(label, document.createElement("small"));
  button.onclick = () => {
    const ballot = pocket?.slate.ballot;
    if (!ballot?.["is-open"]) return;
    unsent = { ballot: ballot.id, option };
    say("Sending your vote…");
    send({ vote: unsent });
  };
  return button;
}

/** @param {Dealt} dealt */
function showSeat({ command, fragment }) {
  const link = /** @type {HTMLAnchorElement} */ (element("link"));
  link.href = new URL(`../${fragment}`, location.href).href;
  write(element("command"), command ? `Your command: ${command}` : "The commands have been dealt.");
  write(link, command ? "Take your command" : "Watch the battle");
}

/**
 * @param {Ballot | null} ballot
 * @param {number | null} voted
 */
function verdict(ballot, voted) {
  if (!ballot) return "";
  if (unsent) return "Sending your vote…";
  if (ballot["is-open"]) return voted === null ? "Tap your answer." : "Your vote is in. You can still change it.";
  if (!ballot.right) return "Voting has closed. Watch the screen.";
  if (voted !== null && ballot.right.includes(voted)) return `Right! You score ${ballot.points}.`;
  const answer = ballot.right.map((option) => ballot.options[option]).join("” or “");
  return `${voted === null ? "" : "Not this time. "}The answer: “${answer}”.`;
}

nameField.value = recall("name") ?? "";
element("door").onsubmit = (event) => {
  event.preventDefault();
  remember("name", nameField.value);
  send({ enter: { room, token, name: nameField.value } });
};
// A phone that has slept may not know that its line is dead.
document.addEventListener("visibilitychange", () => document.hidden || reconnectAfter(0));
addEventListener("online", () => reconnectAfter(0));
connect();
