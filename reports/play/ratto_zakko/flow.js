// Leads a tester through the lessons, the warm-up and the courses, and in and out of pauses.

const AFTER_LESSON = 700;
const COURSE_TITLES = { starter: "Starter", main: "Main course", dessert: "Dessert" };

let game = null;
// The lessons and cards of its deal. `game.next` is a place in this.
let steps = [];

function stepsOf({ deal }) {
  return GAME.courses.flatMap(({ name, lessons }, place) => [
    ...lessons.map((lesson) => ({ ...lesson, isLesson: true, isPractice: true })),
    ...(place ? [] : GAME.warmUp.map((card) => ({ ...card, isPractice: true }))),
    ...GAME.deals[deal].filter((card) => card.course === name),
  ]);
}

function stageOf(step) {
  return step.isLesson ? "Practice" : step.isPractice ? "Warm-up" : COURSE_TITLES[step.course];
}

// Whether the table is laid anew for this step.
function startsRun(place) {
  const [last, step] = [steps[place - 1], steps[place]];
  return !last || !step || last.course !== step.course || stageOf(last) !== stageOf(step);
}

function openGame(chosen) {
  game = chosen;
  steps = stepsOf(game);
  noteCurrent(game);
  waitForPlayer();
}

function advance() {
  if (startsRun(game.next)) waitForPlayer();
  else playStep();
}

function playStep() {
  const step = steps[game.next];
  drawHeader(stageOf(step), game);
  showControls(step.course);
  if (step.isLesson) teach(step);
  else playCard(step);
}

// Shows the table with its cloches lifted, until the player is ready.
function waitForPlayer(reason = "") {
  stopWaiting();
  const step = steps[game.next];
  if (!step) return showResults();
  showScreen("table");
  drawHeader(stageOf(step), game);
  layCard(null);
  drawPieces(game.next ? step : GAME.start, { open: true });
  const remember = `Remember: the fly is with the ${step.fly}.`;
  if (!game.next) {
    say("Each food hides under a lid, or cloche, of its colour.", "The fly hides too. The rat cup does not.",
      lastTiming === "keys" ? "Press the keys shown, or click, to grab and shout." : "Tap a cloche to grab it, or a word to shout it.");
  } else if (!startsRun(game.next)) {
    say(reason || "Paused.", step.isLesson ? "Ready for the next rule?" : remember);
  } else if (step.isLesson) {
    const { lessons } = GAME.courses.find(({ name }) => name === step.course);
    say(`${counted(scoreOf(game).score, "card")} won so far. Take a breath.`,
      `${COURSE_TITLES[step.course]}: ${counted(lessons.length, "new rule")}`);
  } else if (step.isPractice) {
    say("Now the cloches close.", remember, `The first ${GAME.warmUp.length} cards are a warm-up.`);
  } else {
    const cards = GAME.deals[game.deal].filter((card) => card.course === step.course).length;
    say(`${COURSE_TITLES[step.course]}: ${counted(cards, "card")}, against the clock.`, remember,
      `A right answer wins the card.${GAME.penalty ? ` A wrong one costs ${counted(GAME.penalty, "card")}.` : ""}`);
  }
  showChoices(step.isLesson ? "Show me" : "Go", step.isPractice);
}

function teach(lesson) {
  const { when } = GAME.rules[lesson.rule];
  layCard(lesson);
  drawPieces(lesson, { open: true });
  turnCard();
  say(when, lesson.action, `${lesson.remark} Try it.`);
  onResponse = ({ response }) => {
    if (response !== lesson.answer) {
      markResponses(lesson.answer, response);
      say(`Not that. ${when}`, lesson.action, `Here: ${controlWords(lesson.answer)}.`, "wrong");
      return sounds.wrong();
    }
    stopWaiting();
    game.next += 1;
    keep(game);
    turnCard("right");
    markResponses(lesson.answer, null);
    say("", "Yes!", "", "right");
    sounds.right(0);
    after(AFTER_LESSON, advance);
  };
}

function pause(reason = "Paused.") {
  if (isPlaying()) waitForPlayer(reason);
}

// Another tab may have played on with this game. If so, this one follows it and returns true.
function catchUp() {
  const kept = keptGame(game.id);
  if (!kept || kept.next <= game.next) return false;
  openGame(kept);
  return true;
}

byId("go").addEventListener("click", () => {
  wakeSound();
  if (!catchUp()) playStep();
});
byId("skip").addEventListener("click", () => {
  if (catchUp()) return;
  while (steps[game.next].isPractice) game.next += 1;
  keep(game);
  waitForPlayer();
});
byId("show-rules").addEventListener("click", () => {
  const courses = new Set(steps.slice(0, game.next + 1).map((step) => step.course));
  for (const rule of byId("rules").querySelectorAll("li")) rule.hidden = !courses.has(rule.dataset.course);
  byId("rules").showModal();
  byId("rules").scrollTop = 0;
});
byId("stop").addEventListener("click", () => (game.rows.some(isCounted) ? showResults() : showWelcome()));
byId("pause").addEventListener("click", () => pause());
addEventListener("blur", () => pause("Paused while you were away."));
document.addEventListener("visibilitychange", () => document.hidden && pause("Paused while you were away."));
