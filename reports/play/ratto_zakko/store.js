// Keeps each tester's game in the browser. A game holds its own rows, so any later page can still save it.

const GAME = JSON.parse(document.getElementById("game").textContent);
const STORE_FORMAT = 1;
const STORE_PREFIX = "gamesim.ratto-zakko.game.";
const CURRENT_GAME = "gamesim.ratto-zakko.current";
// The games that the browser refused to keep, by id.
const unkept = new Map();

const byId = (id) => document.getElementById(id);

function attempt(action) {
  try {
    return action() ?? null;
  } catch {
    return null;
  }
}

function write(key, text) {
  const isKept = attempt(() => localStorage.setItem(key, text) ?? true);
  if (!isKept) byId("no-storage").hidden = false;
  return isKept;
}

function keep(game) {
  if (write(STORE_PREFIX + game.id, JSON.stringify(game))) unkept.delete(game.id);
  else unkept.set(game.id, game);
}

function keptGame(id) {
  const game = unkept.get(id) ?? attempt(() => JSON.parse(localStorage.getItem(STORE_PREFIX + id)));
  return game?.format === STORE_FORMAT && Array.isArray(game.rows) ? game : null;
}

function keptGames() {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(STORE_PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(STORE_PREFIX.length)), ...unkept.keys()]);
  return [...ids].map(keptGame).filter(Boolean).sort((one, other) => one.started - other.started);
}

function forget(game) {
  unkept.delete(game.id);
  attempt(() => localStorage.removeItem(STORE_PREFIX + game.id));
}

// Which game this tab is at, for after a reload.
const noteCurrent = (game) => attempt(() => sessionStorage.setItem(CURRENT_GAME, game?.id ?? ""));
const currentGame = () => keptGame(attempt(() => sessionStorage.getItem(CURRENT_GAME)));

function newGame(name) {
  // The letter keeps spreadsheets from reading it as a number.
  const id = `g${Math.random().toString(16).slice(2, 12)}`;
  const earlier = keptGames().filter((game) => game.page === GAME.id);
  // One device goes through all the deals before it repeats one.
  const last = earlier.at(-1)?.deal ?? Math.floor(Math.random() * GAME.deals.length);
  return {
    format: STORE_FORMAT, id, page: GAME.id, started: Date.now(), player: name || `tester-${id.slice(-4)}`,
    rules: GAME.settings, deal: (last + 1) % GAME.deals.length, next: 0, rows: [], savedRows: 0,
  };
}

function checkStorage() {
  const key = "gamesim.ratto-zakko.check";
  if (write(key, "1")) localStorage.removeItem(key);
}

addEventListener("beforeunload", (event) => {
  if ([...unkept.values()].some((game) => game.rows.length > game.savedRows)) event.preventDefault();
});
