// The first screen: a new tester, or one of those who have played on this device.

// `calibrate` refuses a file that mixes rules.
const poolable = () => keptGames().filter((kept) => kept.rules === GAME.settings && kept.rows.some(isCounted));

function showWelcome() {
  const games = keptGames();
  noteCurrent(null);
  byId("name").value = "";
  byId("testers").hidden = !games.length;
  byId("tester-list").replaceChildren(...games.reverse().map(testerRow));
  byId("save-all").hidden = poolable().length < 2;
  showScreen("welcome");
}

function testerRow(kept) {
  const isHere = kept.page === GAME.id, hasTimes = kept.rows.some(isCounted);
  const isUnsaved = hasTimes && kept.rows.length > kept.savedRows;
  const facts = [counted(cardsPlayed(kept), "card"), isUnsaved && "not saved", !isHere && "from another page"];
  const row = element("li", noted("span", kept.player, facts.filter(Boolean).join(", ")));
  const offer = (words, action) => row.appendChild(element("button", words)).addEventListener("click", () => {
    // Another tab may have played on since this list was drawn.
    action(keptGame(kept.id) ?? kept);
  });
  if (isHere) offer(kept.next < stepsOf(kept).length ? "Play on" : "Results", openGame);
  if (hasTimes) offer("Save", (latest) => saveAndList([latest]));
  offer("Delete", (latest) => {
    if (confirm(`Delete the game of ${kept.player}?${isUnsaved ? " Its times have not been saved." : ""}`)) forget(latest);
    showWelcome();
  });
  return row;
}

function saveAndList(games) {
  saveTimings(games);
  showWelcome();
}

byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  const joined = newGame(byId("name").value.replace(/[\s\p{Cc}]+/gu, " ").trim());
  keep(joined);
  openGame(joined);
});
byId("save-all").addEventListener("click", () => saveAndList(poolable()));

checkStorage();
if (currentGame()?.page === GAME.id) openGame(currentGame());
else showWelcome();
