// One card at full speed: the wait, the timing, the verdict and the move that follows. Times are in ms.

// The wait varies, so that the turn of the card cannot be foreseen.
const SHORTEST_WAIT = 400, LONGEST_WAIT = 800;
// Nobody has seen the card this soon. After the second, the player has given up or left.
const QUICKEST = 150, SLOWEST = 10000;
const AFTER_RIGHT = 450, AFTER_WRONG = 2400, AFTER_EARLY = 900, CUP_MOVE = 500, FLY_MOVE = 850, FLY_STAY = 400;
const CHEERS = ["Tasty!", "Sharp!", "On a roll!", "Unstoppable!", "Head chef!"];

let timer = 0, frame = 0;

function stopWaiting() {
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  onResponse = null;
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function playCard(card) {
  layCard(card);
  drawPieces(card);
  say("", "");
  onResponse = () => {
    say("", "Too early", "Wait for the card to turn.");
    after(AFTER_EARLY, () => playCard(card));
  };
  after(SHORTEST_WAIT + Math.random() * (LONGEST_WAIT - SHORTEST_WAIT), () => timeCard(card));
}

function timeCard(card) {
  // Kept as dropped before it is seen, so that no reload or pause can have it timed twice.
  const row = {
    timing: lastTiming, status: card.isPractice ? "practice" : "dropped", course: card.course, rule: card.rule,
    card: [card.colour, card.picture].filter(Boolean).join(" "), fly: card.fly, cup: card.cup,
    expected: card.answer, surprise: card.surprise,
  };
  game.rows.push(row);
  game.next += 1;
  keep(game);
  let shownAt = Infinity;
  onResponse = (made) => judge(card, row, made, made.at - shownAt);
  frame = requestAnimationFrame(() => {
    turnCard();
    // What this frame draws reaches the screen as the next one begins.
    frame = requestAnimationFrame((time) => {
      shownAt = time;
      after(SLOWEST, () => timeOut(card, row));
    });
  });
}

function record(card, row, outcome) {
  Object.assign(row, outcome, { status: card.isPractice ? "practice" : "counted" });
  keep(game);
  drawHeader(stageOf(card), game);
}

function timeOut(card, row) {
  record(card, row, { correct: 0 });
  pause("Still there? That card ran out of time.");
}

function judge(card, row, { response, timing }, time) {
  stopWaiting();
  drawPieces(card, { showsFly: card.showsFly });
  if (time < QUICKEST) {
    turnCard("void");
    say("", "Too early", "That card does not count.");
    return after(AFTER_EARLY, () => settle(card));
  }
  const isRight = response === card.answer;
  const slip = isRight ? "" : (card.slips[response] ?? "other");
  record(card, row, { timing, response, slip, time_ms: Math.round(time * 10) / 10, correct: Number(isRight) });
  turnCard(isRight ? "right" : "wrong");
  markResponses(card.answer, isRight ? null : response);
  if (isRight) cheer(card, time);
  else correct(card, slip);
  after(isRight ? AFTER_RIGHT : AFTER_WRONG, () => settle(card));
}

function cheer(card, time) {
  const streak = card.isPractice ? 0 : scoreOf(game).streak;
  const isMilestone = streak > 0 && streak % 10 === 0;
  const words = isMilestone ? `${streak} in a row. ${CHEERS[Math.min(streak / 10, CHEERS.length) - 1]}` : "Yes!";
  say("", words, inSeconds(time / 1000), "right");
  if (isMilestone) sounds.fanfare();
  else sounds.right(streak);
}

function correct(card, slip) {
  const cause = slip === "other" ? "" : ` ${GAME.slips[slip]}.`;
  say(`Oops!${cause}`, controlWords(card.answer), GAME.rules[card.rule].when, "wrong");
  sounds.wrong();
}

// The pieces move whether or not the player was right: at a table, somebody else would have won the card.
function settle(card) {
  const flyMoves = card.after.fly !== card.fly, cupMoves = card.after.cup !== card.cup;
  if (startsRun(game.next) || !(card.showsFly || cupMoves)) return advance();
  layCard(null);
  drawPieces(card.after, { showsFly: card.showsFly });
  say("", flyMoves ? "Watch the fly!" : cupMoves ? "The cup moves" : "The fly stays");
  if (flyMoves) sounds.buzz();
  after(flyMoves ? FLY_MOVE : cupMoves ? CUP_MOVE : FLY_STAY, advance);
}
