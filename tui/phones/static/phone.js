// Sends each button to the host, and puts in the parts of the page that come back. It knows no rules.
"use strict";

const DISMISSED = 4001, REPLACED = 4002, CLOSED = 4003, TWO_TAPS_MS = 300, LAST_SECONDS = 20;
const byId = (id) => document.getElementById(id);
let socket, stamp = "", deadline = null, lastTap = { at: -Infinity }, retry;

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onmessage = (message) => show(JSON.parse(message.data));
  socket.onclose = async ({ code }) => {
    byId("offline").hidden = false;
    if (code === REPLACED) {
      byId("offline").textContent = "This seat is open on another page. Reload to have it here.";
      return;
    }
    if (code === CLOSED) {
      byId("offline").textContent = "The host has closed the room.";
      byId("dock").replaceChildren();
      byId("call").textContent = "Good night";
      document.body.classList.remove("urgent");
      deadline = null;
      return;
    }
    // A socket can't tell a host who is away from one who no longer knows this guest.
    const forgotten = code === DISMISSED || (await fetch("/").then((page) => page.status === 403, () => false));
    if (forgotten) location.replace("/");
    else retry = setTimeout(connect, 1000);
  };
}

// Changes only what differs, so that pictures are not drawn again and a screen reader keeps its place.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, at) => {
    const there = old.childNodes[at];
    if (!there) old.append(node);
    else if (there.isEqualNode(node)) return;
    else if (there.nodeName !== node.nodeName || !node.attributes) there.replaceWith(node);
    else {
      for (const name of there.getAttributeNames()) if (!node.hasAttribute(name)) there.removeAttribute(name);
      for (const { name, value } of node.attributes) if (there.getAttribute(name) !== value) there.setAttribute(name, value);
      patch(there, node);
    }
  });
}

function show(page) {
  const focused = document.activeElement, typed = document.querySelector("#dock input");
  const wasInDock = byId("dock").contains(focused), wasUrgent = document.body.classList.contains("urgent");
  const scrolled = document.querySelector("#dock .list")?.scrollTop, same = stamp === page.stamp;
  byId("offline").hidden = true;
  for (const [id, html] of Object.entries(page.parts)) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    // A button must not turn into another under a finger or the focus.
    if (id === "dock" && (page.urgent || wasUrgent || wasInDock)) byId(id).replaceChildren(fresh);
    else patch(byId(id), fresh);
  }

  const box = document.querySelector("#dock input");
  if (box && typed && box !== typed && box.name === typed.name) box.value = typed.value;
  if (!focused.isConnected || (page.urgent && !wasUrgent)) {
    const twin = [...document.getElementsByName(focused.name)].find(
      (each) => same && each.tagName === focused.tagName && each.value === focused.value && each.name !== "pick"
        && wasInDock === byId("dock").contains(each));
    (twin ?? byId("dock")).focus({ preventScroll: true });
  }
  if (same && document.querySelector("[name=vote]")) document.querySelector("#dock .list").scrollTop = scrolled;
  document.querySelector(".aims [aria-pressed=true]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
  if ("story" in page.parts) byId("spoken").textContent = document.querySelector(".story li")?.textContent ?? "";
  if ("field" in page.parts) document.querySelector(".order .active")?.scrollIntoView({ block: "nearest" });
  if (byId("call").textContent !== page.call) byId("call").textContent = page.call;
  if (page.urgent && !wasUrgent && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);

  document.body.classList.toggle("urgent", page.urgent);
  document.title = page.urgent ? `▶ ${page.call}` : "Leybound";
  document.body.dataset.stamp = stamp = page.stamp;
  deadline = page.seconds === null ? null : Date.now() + 1000 * page.seconds;
  countDown();
  fadeIfMore();
}

function fadeIfMore() {
  const list = document.querySelector("#dock .list");
  list?.classList.toggle("more", list.scrollHeight - list.scrollTop > list.clientHeight + 4);
}

function countDown() {
  const left = deadline === null ? Infinity : Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  byId("clock").textContent = left <= LAST_SECONDS ? `${left} s` : "";
}

function send(action, value) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify([stamp, action, value]));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[name]");
  if (!button) return;
  // The page can change between the halves of a double tap, and the second must not press what came up.
  const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  const again = event.detail && tap.at - lastTap.at < TWO_TAPS_MS && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 20;
  lastTap = tap;
  if (!again) send(button.name, button.value);
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target.getAttribute("name"), event.target.querySelector("input").value);
});
// A phone that was locked may hold a socket that only seems open.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("resize", fadeIfMore);
document.addEventListener("scroll", fadeIfMore, true);
setInterval(countDown, 500);
history.replaceState(null, "", "/");
connect();
