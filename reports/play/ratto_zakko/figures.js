// A tester's own figures, from the rows of their game.

const isCounted = (row) => row.status === "counted";
const cardsPlayed = (game) => game.rows.filter((row) => row.status !== "practice").length;
const sum = (values) => values.reduce((total, value) => total + value, 0);

function scoreOf(game) {
  let score = 0, streak = 0, bestStreak = 0;
  for (const { correct } of game.rows.filter(isCounted)) {
    score = correct ? score + 1 : Math.max(score - GAME.penalty, 0);
    streak = correct ? streak + 1 : 0;
    bestStreak = Math.max(bestStreak, streak);
  }
  return { score, streak, bestStreak };
}

// The mean time of the right answers in seconds, with Student's 95% interval if there are three or more.
function meanTime(rows) {
  const times = rows.filter((row) => row.correct).map((row) => row.time_ms / 1000);
  if (!times.length) return null;
  const mean = sum(times) / times.length;
  if (times.length < 3) return { mean };
  const variance = sum(times.map((time) => (time - mean) ** 2)) / (times.length - 1);
  const reach = GAME.studentT[times.length - 2] * Math.sqrt(variance / times.length);
  return { mean, low: Math.max(mean - reach, 0), high: mean + reach };
}

// With Wilson's 95% interval.
function errorRate(rows) {
  const z = 1.96, cards = rows.length, errors = rows.filter((row) => !row.correct).length;
  const middle = (errors + z * z / 2) / (cards + z * z);
  const reach = z * Math.sqrt(errors * (cards - errors) / cards + z * z / 4) / (cards + z * z);
  return { errors, cards, low: Math.max(middle - reach, 0), high: Math.min(middle + reach, 1) };
}

// The rules that came up, slowest first. One that was never got right is last.
function figuresByRule(game) {
  return Object.keys(GAME.rules)
    .map((rule) => [rule, game.rows.filter((row) => isCounted(row) && row.rule === rule)])
    .filter(([, rows]) => rows.length)
    .map(([rule, rows]) => ({ ...GAME.rules[rule], rule, time: meanTime(rows), rate: errorRate(rows), model: GAME.model[rule] }))
    .sort((one, other) => (other.time?.mean ?? 0) - (one.time?.mean ?? 0));
}
