// Turns keys and touches into responses, each with the time at which the browser received it.

// Whatever waits for a response. It is given { response, timing, at }.
let onResponse = null;
let lastTiming = matchMedia("(hover: none)").matches ? "touch" : "keys";

function respond(control, timing, event) {
  lastTiming = timing;
  onResponse?.({ response: control.dataset.response, timing, at: event.timeStamp });
}

// The letter on the key, or on a keyboard of another alphabet the one at its place.
function letterOf(event) {
  return (/^[ -~]$/.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
}

function controlWords(response) {
  const key = CONTROLS.find((control) => control.dataset.response === response).querySelector("kbd").textContent;
  return GAME.responses[response] + (lastTiming === "keys" ? ` (${key})` : "");
}

const isPlaying = () => !byId("table").hidden && !byId("controls").hidden;

addEventListener("keydown", (event) => {
  if (!isPlaying() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return pause();
  const control = CONTROLS.find(({ dataset }) => dataset.key === letterOf(event));
  if (!control) return;
  event.preventDefault();
  if (event.repeat || control.hidden) return;
  respond(control, "keys", event);
  byId("table").classList.add("keyboard");
});

for (const control of CONTROLS) {
  // A click would come only when the finger lifts.
  control.addEventListener("pointerdown", (event) => {
    if (isPlaying() && event.button === 0) respond(control, "touch", event);
  });
}
