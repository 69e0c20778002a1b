// The file of timings that `gamesim calibrate` reads.

const TIMINGS_FORMAT = 1;
const COLUMNS = [
  "gamesim_timings", "player", "timing", "trial", "status", "course", "rule", "time_ms", "correct",
  "card", "fly", "cup", "expected", "response", "slip", "surprise", "rules", "game_id",
];

// A spreadsheet would run "=1+1", and turn "007", "May 5" or "true" into something else.
function asText(name) {
  const isSafe = /^\p{L}/u.test(name) && !/^(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*)$/i.test(name);
  return isSafe ? name : `'${name}`;
}

function csvCell(value) {
  const text = String(value ?? "");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function timingsText(games) {
  const rows = games.flatMap((game) => game.rows.map((row, place) => ({
    ...row, gamesim_timings: TIMINGS_FORMAT, player: asText(game.player), trial: place + 1,
    rules: game.rules, game_id: game.id,
  })));
  const lines = [COLUMNS, ...rows.map((row) => COLUMNS.map((column) => csvCell(row[column])))];
  return lines.map((cells) => `${cells.join(",")}\r\n`).join("");
}

function saveTimings(games) {
  const text = timingsText(games);
  const who = games.length > 1 ? "everybody" : games[0].player.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  // Excel needs the byte-order mark to read accents.
  const file = new Blob([/[^\0-\x7f]/.test(text) ? "\ufeff" : "", text], { type: "text/csv" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `ratto-zakko-${who || "tester"}-${games.at(-1).id.slice(-4)}.csv`;
  link.click();
  for (const game of games) keep(Object.assign(game, { savedRows: game.rows.length }));
  return link.download;
}
