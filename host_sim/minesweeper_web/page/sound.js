// Plays the tunes that the board plays on its speaker.

const LOUDNESS = 0.12;

let audio = null;

/** A tune is a list of notes, each a pitch in hertz and a length in milliseconds. */
export function playTune(notes) {
  audio ??= new AudioContext();
  audio.resume();
  let time = audio.currentTime;
  for (const [frequency, ms] of notes) {
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    const end = time + (2 * ms) / 1000; // it rings on under the next note
    volume.gain.setValueAtTime(LOUDNESS, time).exponentialRampToValueAtTime(LOUDNESS / 50, end);
    note.connect(volume).connect(audio.destination);
    note.start(time);
    note.stop(end);
    time += ms / 1000;
  }
}
