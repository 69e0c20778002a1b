// Draws the table.

const CONTROLS = [...document.querySelectorAll("[data-response]")];

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const inSeconds = (seconds) => `${seconds.toFixed(2)} s`;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function showScreen(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
  scrollTo(0, 0);
}

function say(before, headline, remark = "", mood = "") {
  byId("before").textContent = before;
  byId("headline").textContent = headline;
  byId("remark").textContent = remark;
  byId("message").className = mood;
}

// `open` lifts every cloche. `showsFly` lifts only the fly's.
function drawPieces({ fly, cup }, { open = false, showsFly = false } = {}) {
  byId("board").classList.toggle("open", open);
  byId("fly-piece").className = `piece at-${fly}${open || showsFly ? " shown" : ""}`;
  byId("cup-piece").className = `piece at-${cup}${showsFly && fly === cup ? " lifted" : ""}`;
  for (const place of document.querySelectorAll(".place")) {
    place.classList.toggle("lifted", showsFly && place.dataset.food === fly);
  }
}

// The face is drawn while it is hidden, so that turning the card is only a repaint.
function layCard(card) {
  byId("card").className = "";
  markResponses(null, null);
  if (!card) return;
  byId("card-picture").setAttribute("href", `#${card.picture}`);
  byId("card-picture").setAttribute("fill", card.colour ? `url(#${card.colour})` : "none");
  byId("card-word").textContent = card.colour ?? "";
}

function turnCard(verdict = "") {
  byId("card").className = `up ${verdict}`.trim();
}

function markResponses(answer, mistake) {
  for (const control of CONTROLS) {
    control.classList.toggle("answer", control.dataset.response === answer);
    control.classList.toggle("mistake", control.dataset.response === mistake);
  }
}

function showControls(course) {
  const { responses } = GAME.courses.find(({ name }) => name === course);
  for (const control of CONTROLS) control.hidden = !responses.includes(control.dataset.response);
  byId("controls").hidden = false;
  byId("choices").hidden = true;
  byId("pause").style.visibility = "";
  document.activeElement?.blur();
}

function showChoices(goWords, canSkip) {
  byId("controls").hidden = true;
  byId("choices").hidden = false;
  byId("pause").style.visibility = "hidden";
  byId("skip").hidden = !canSkip;
  byId("go").textContent = goWords;
  byId("go").focus({ preventScroll: true });
}

function drawHeader(stage, game) {
  const { score, streak } = scoreOf(game);
  byId("stage").textContent = stage;
  byId("score").textContent = game.rows.some(isCounted) ? `${score} won` : "";
  byId("streak").textContent = streak >= 3 ? `★${streak}` : "";
  byId("progress").max = GAME.deals[game.deal].length;
  byId("progress").value = cardsPlayed(game);
}
