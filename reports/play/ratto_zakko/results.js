// The last screen: a tester's figures beside the model's.

const percent = (share) => `${Math.round(100 * share)}%`;
const noted = (tag, text, note) => element(tag, text, element("small", note));

function showResults() {
  const rows = game.rows.filter(isCounted), figures = figuresByRule(game), time = meanTime(rows);
  const { score, bestStreak } = scoreOf(game), isOver = game.next >= steps.length;
  const right = rows.filter((row) => row.correct).length;
  if (isOver && isPlaying()) sounds.fanfare();
  byId("result-title").textContent = `${isOver ? "Dinner is over" : "So far, so good"}, ${game.player}`;
  byId("totals").replaceChildren(
    noted("div", score, "cards won"),
    noted("div", rows.length ? percent(right / rows.length) : "–", `${right} of ${rows.length} right`),
    noted("div", time ? inSeconds(time.mean) : "–", "mean time"),
    noted("div", bestStreak, "longest streak"),
  );
  byId("verdict").textContent = verdict(figures);
  const times = figures.flatMap(({ time, model }) => [time?.mean, time?.low, time?.high, model.seconds]).filter(Number.isFinite);
  const scale = (seconds) => 100 * (seconds - Math.min(...times)) / (Math.max(...times) - Math.min(...times) || 1);
  byId("by-rule").tBodies[0].replaceChildren(...figures.map((figure) => ruleRow(figure, scale)));
  listMistakes(rows);
  const dropped = cardsPlayed(game) - rows.length;
  byId("dropped").hidden = !dropped;
  byId("dropped").textContent = `Left out: ${counted(dropped, "card")}, for a pause, a reload or a press that came too early.`;
  byId("carry-on").hidden = isOver;
  byId("saved").textContent = "Save the file, and send it to whoever asked you to play.";
  byId("csv-text").value = timingsText([game]);
  showScreen("results");
}

function verdict(figures) {
  const [slowest, ...others] = figures.filter(({ time }) => time);
  if (!others.length || slowest.time.low === undefined) return "Too few right answers to compare the rules yet.";
  const rivals = others.filter(({ time }) => !(time.high < slowest.time.low)).length;
  const models = figures.reduce((one, other) => (other.model.seconds > one.model.seconds ? other : one));
  const doubt = rivals ? `, though ${counted(rivals, "other rule")} came too close to tell apart` : "";
  const agreement = models === slowest ? "That is the model's slowest too." : `The model's is “${models.title}”.`;
  return `Your slowest was “${slowest.title}”${doubt}. ${agreement}`;
}

function ruleRow({ rule, title, time, rate, model }, scale) {
  const track = Object.assign(element("div"), { className: "track" });
  const mark = (className, from, to) => {
    const made = track.appendChild(Object.assign(element("i"), { className }));
    made.style.left = `${scale(from)}%`;
    if (to) made.style.width = `${scale(to) - scale(from)}%`;
  };
  if (time?.high) mark("interval", time.low, time.high);
  if (time) mark("you", time.mean);
  if (model.seconds) mark("model", model.seconds);
  const row = element(
    "tr",
    Object.assign(element("th", title), { scope: "row" }),
    element("td", track),
    noted("td", time ? inSeconds(time.mean) : "–", time?.high ? `${time.low.toFixed(2)} to ${time.high.toFixed(2)}` : "too few"),
    element("td", model.seconds ? inSeconds(model.seconds) : "–"),
    noted("td", `${rate.errors} of ${rate.cards}`, `${percent(rate.low)} to ${percent(rate.high)}`),
    element("td", percent(model.errors)),
  );
  row.dataset.rule = rule;
  return row;
}

function listMistakes(rows) {
  const causes = rows.filter((row) => !row.correct).map((row) => GAME.slips[row.slip] ?? "You ran out of time");
  const counts = [...new Set(causes)].map((cause) => [cause, causes.filter((each) => each === cause).length]);
  counts.sort((one, other) => other[1] - one[1]);
  byId("mistakes").hidden = !counts.length;
  byId("slip-list").replaceChildren(...counts.map(([cause, count]) => element("li", `${cause}: ${counted(count, "card")}`)));
}

byId("save").addEventListener("click", () => {
  catchUp();
  byId("saved").textContent = `Look for ${saveTimings([game])} in your downloads, and send it to whoever asked you to play.`;
});
byId("carry-on").addEventListener("click", () => waitForPlayer());
byId("again").addEventListener("click", () => showWelcome());
byId("csv-text").addEventListener("focus", (event) => event.target.select());
