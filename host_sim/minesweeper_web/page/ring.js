// The ring around a finger. It is wider than a fingertip, so the player sees what a press is doing.

const REFUSAL_MS = 500;

export class Ring {
  #ring = document.getElementById("hold-ring");
  #animation = null;

  /** Fill up, in the time that a hold takes. */
  fill(place, duration) {
    this.#show("filling", place);
    const arc = this.#ring.querySelector(".arc");
    this.#animation = arc.animate({ strokeDashoffset: [1, 0] }, duration);
  }

  fire() {
    this.#animation?.cancel();
    this.#ring.className = "fired";
  }

  /** Show a cross, which fades. */
  refuse(place) {
    this.#show("refused", place);
    this.#animation = this.#ring.animate({ opacity: [1, 1, 0] }, REFUSAL_MS);
    this.#animation.onfinish = () => this.hide();
  }

  hide() {
    this.#animation?.cancel();
    this.#ring.hidden = true;
  }

  #show(look, { clientX, clientY }) {
    this.#animation?.cancel();
    this.#ring.className = look;
    this.#ring.style.left = `${clientX}px`;
    this.#ring.style.top = `${clientY}px`;
    this.#ring.hidden = false;
  }
}
