// A pentatonic scale, so that a long chain plays a rising tune.
const SEMITONES = [0, 2, 4, 7, 9];

let context;

/** A soft knock for each landing of a move. */
export function knock(landings, millisecondsEach) {
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  for (let hop = 0; hop < landings; hop++) {
    const time = context.currentTime + ((hop + 1) * millisecondsEach) / 1000;
    const pitch = 12 * (Math.floor(hop / SEMITONES.length) % 3) + SEMITONES[hop % SEMITONES.length];
    const tone = new OscillatorNode(context, { type: "triangle", frequency: 330 * 2 ** (pitch / 12) });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.16, time).exponentialRampToValueAtTime(0.001, time + 0.13);
    tone.connect(volume).connect(context.destination);
    tone.start(time);
    tone.stop(time + 0.14);
  }
}
