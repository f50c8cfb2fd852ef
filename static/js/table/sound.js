// A few soft notes, made on the spot. They are off until the player asks, on each device.

// Each is [pitch in Hz, start in seconds, length in seconds].
const TUNES = {
  play: [[1250, 0, 0.035], [620, 0.01, 0.06]],
  turn: [[659, 0.15, 0.3], [988, 0.3, 0.5]],
  hurry: [[880, 0, 0.12], [880, 0.22, 0.12]],
  chat: [[1175, 0, 0.14]],
  sister: [[233, 0.15, 0.35], [165, 0.45, 0.8]],
  moon: [392, 494, 587, 784, 988].map((pitch, step) => [pitch, step * 0.16, 1.1]),
  end: [523, 659, 784, 1047].map((pitch, step) => [pitch, step * 0.12, 0.7]),
};

let audio;

export const hasSound = () => localStorage.getItem("sound") !== null;

export function toggleSound() {
  if (hasSound()) return localStorage.removeItem("sound");
  localStorage.setItem("sound", "on");
  allow();
  return sound("turn");
}

export function sound(name) {
  if (!audio || !hasSound()) return;
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

// A browser lets a page make sound only once it has been touched.
function allow() {
  if (!hasSound()) return;
  audio ??= new AudioContext();
  audio.resume();
}
for (const type of ["click", "keydown"]) addEventListener(type, allow, { capture: true });
