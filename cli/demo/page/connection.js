// The socket to the demo. A request stays in the outbox until it is answered, through drops and reloads.

const RETRY_MILLISECONDS = 500;

export class Connection {
  outbox = JSON.parse(sessionStorage.getItem("outbox") ?? "[]");
  isDown = false;
  #socket;
  #listeners;

  /** `listeners` has open(), status(), done(request, outcome), and one for each other kind of message. */
  constructor(listeners) {
    this.#listeners = listeners;
    addEventListener("pagehide", () => this.#save());
    this.#connect();
  }

  /** Send a request that the server carries out exactly once, after all earlier ones. */
  request(fields) {
    const request = { id: crypto.randomUUID(), made_at: Date.now() / 1000, ...fields };
    this.outbox.push(request);
    this.tell(request);
    this.#listeners.status();
  }

  /** Send a message that isn't worth resending, so it is dropped if the socket is closed. */
  tell(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #connect() {
    this.#socket = new WebSocket(`ws://${location.host}/socket`);
    this.#socket.onopen = () => {
      this.isDown = false;
      this.#listeners.open();
      this.outbox.forEach((request) => this.tell(request));
      this.#listeners.status();
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => {
      this.isDown = true;
      this.#listeners.status();
      setTimeout(() => this.#connect(), RETRY_MILLISECONDS);
    };
  }

  #receive(news) {
    if (news.kind !== "done") return this.#listeners[news.kind](news);
    const request = this.outbox.find(({ id }) => id === news.id);
    this.outbox = this.outbox.filter((other) => other !== request);
    if (!this.outbox.length) sessionStorage.removeItem("outbox");
    if (request) this.#listeners.done(request, news);
    this.#listeners.status();
  }

  #save() {
    // A file may not fit in the browser's storage. Its command will ask for it again.
    sessionStorage.setItem("outbox", JSON.stringify(this.outbox.map(({ files, ...rest }) => rest)));
  }
}
