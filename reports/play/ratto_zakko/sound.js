// Short tones. They follow a response, and end before the next card can turn.

const SOUND_KEY = "gamesim.ratto-zakko.sound";
const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21];
let soundIsOn = attempt(() => localStorage.getItem(SOUND_KEY)) !== "off";
let audio = null;

// Starting the audio can stall the page, so it is done at a button and never at a card.
function wakeSound() {
  if (soundIsOn) attempt(() => (audio ??= new AudioContext()).resume().catch(() => {}));
}

function tone(hertz, seconds, type = "sine", delay = 0) {
  if (!soundIsOn || audio?.state !== "running") return;
  const start = audio.currentTime + delay;
  const wave = new OscillatorNode(audio, { type, frequency: hertz });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(type === "sawtooth" ? 0.03 : 0.12, start);
  volume.gain.exponentialRampToValueAtTime(0.002, start + seconds);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + seconds);
}

const sounds = {
  right: (streak) => tone(392 * 2 ** (PENTATONIC[streak % PENTATONIC.length] / 12), 0.2),
  wrong: () => tone(130, 0.3, "triangle"),
  buzz: () => tone(190, 0.5, "sawtooth"),
  fanfare: () => [523, 659, 784, 1047].forEach((hertz, place) => tone(hertz, 0.18, "sine", place * 0.07)),
};

byId("sound").setAttribute("aria-pressed", soundIsOn);
byId("sound").addEventListener("click", () => {
  soundIsOn = !soundIsOn;
  byId("sound").setAttribute("aria-pressed", soundIsOn);
  attempt(() => localStorage.setItem(SOUND_KEY, soundIsOn ? "on" : "off"));
  wakeSound();
  // Space must go on meaning a knock.
  if (isPlaying()) byId("sound").blur();
});
