// One view of a lesson. Python draws every frame (pages/learn/frame/frames.py); this only fetches
// frames, keeps them, and shows the one that matches the controls.
heldout.View = class View {
  static MOST_AHEAD = 40;
  static MOST_KEPT = 600;

  layout = {}; // what widgets add to each plot's layout
  listeners = {}; // the Plotly events that widgets want
  #frames = new Map();
  #shown = {};
  #isFetching = false;
  #isFetchingAhead = false;

  constructor(stage, page) {
    Object.assign(this, JSON.parse(stage.dataset.view), { stage, page });
    for (const name of this.private) {
      this.values[name] = page.privateValues.get(this.keys[name]) ?? this.values[name];
    }
    this.plots = [...stage.querySelectorAll(".plot")];
    this.widgets = [...stage.querySelectorAll("[data-control]")].map((element) => {
      const { control, kind } = element.dataset;
      return [control, heldout.widgets[kind](element, this, control)];
    });
    for (const button of stage.querySelectorAll("[data-preset]")) {
      button.addEventListener("click", () => this.set(JSON.parse(button.dataset.preset)));
    }
    this.#part("picker select")?.addEventListener("change", (event) => page.choose(event.target.value));
    new ResizeObserver(() => this.resize()).observe(this.#part("plots"));
    this.#showControls();
  }

  /** Change some controls. True if the frame was already here. */
  set(values) {
    Object.assign(this.values, values);
    this.page.remember();
    const frame = this.#frames.get(this.#key());
    if (frame) this.#show(frame);
    else {
      this.#showControls();
      this.refresh();
    }
    return Boolean(frame);
  }

  /** Fetch until the frame on show matches the controls. One request at a time; the latest wins. */
  async refresh() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    this.stage.ariaBusy = "true";
    try {
      while (this.stage.isConnected && !(await this.#fetchPresent()));
    } catch {
      this.say("The server did not answer. Move a control to try again.", true);
    } finally {
      this.#isFetching = false;
      this.stage.ariaBusy = "false";
    }
  }

  async #fetchPresent() {
    const key = this.#key();
    const [reply] = await Promise.all([this.#fetch(), heldout.loadPlotly()]);
    if (!this.stage.isConnected) return true;
    const isPresent = key === this.#key();
    const kept = this.#frames.get(this.#key());
    if (reply.frame && isPresent) {
      this.values = { ...reply.frame.values }; // as the server bounded them
      this.page.remember();
    }
    // A frame that the hand has already passed is still nearer than the one on show.
    if (kept ?? reply.frame) this.#show(kept ?? reply.frame);
    else this.say(reply.waiting ?? reply.problem, true);
    if (reply.waiting && !kept) await new Promise((resolve) => setTimeout(resolve, 400));
    return Boolean(kept) || (isPresent && !reply.waiting);
  }

  /** Fetch a slider's other frames, nearest first. A busy server sends fewer, or none. */
  async fetchAhead(slider, stops) {
    const missing = stops.filter((stop) => !this.#frames.has(this.#key({ [slider]: stop })));
    if (this.#isFetchingAhead || !this.#shown.values || !missing.length) return;
    this.#isFetchingAhead = true;
    const wanted = missing.slice(0, View.MOST_AHEAD);
    const reply = await this.#fetch({ slider, stops: wanted }).catch(() => ({}));
    if (!reply.ahead?.length) await new Promise((resolve) => setTimeout(resolve, 1500));
    this.#isFetchingAhead = false;
  }

  /** What every request about this view says. */
  get identity() {
    return { lesson: this.lesson, view: this.name, data: this.usesData ? this.page.data : "" };
  }

  async #fetch(more) {
    const { identity } = this;
    const response = await heldout.post("learn/frames", { ...identity, values: this.values, ...more });
    const reply = await response.json();
    if (!reply.frame) return reply;
    Object.assign(reply.frame, { source: reply.source, notice: reply.notice });
    if (this.#frames.size > View.MOST_KEPT) this.#frames.clear();
    for (const changes of [{}, ...reply.ahead]) {
      const frame = { ...reply.frame, ...changes };
      this.#frames.set(this.#key(frame.values, identity.data), frame);
    }
    return reply;
  }

  #key(changes, data = this.identity.data) {
    return JSON.stringify([data, { ...this.values, ...changes }]);
  }

  #part(name) {
    return this.stage.querySelector(`.${name}`);
  }

  /** `isStale` dims the figure, which no longer matches the controls. */
  say(words, isStale = false) {
    this.#part("notice").textContent = words;
    this.stage.classList.toggle("stale", isStale);
  }

  #showControls() {
    for (const [name, show] of this.widgets) show(this.values[name], this.#shown.ceilings?.[name]);
    for (const button of this.stage.querySelectorAll(".preset")) {
      button.ariaPressed = this.#key(JSON.parse(button.dataset.preset)) === this.#key();
    }
  }

  #show(frame) {
    const before = this.#shown;
    this.#shown = frame;
    this.#showControls();
    this.say(frame.notice);
    for (const name of ["caption", "settings"]) this.#part(name).textContent = frame[name];
    for (const name of ["stats", "panels"]) {
      if (frame[name] !== before[name]) this.#part(name).innerHTML = frame[name];
    }
    if (frame.source) {
      const picker = this.#part("picker select");
      if (picker) picker.value = frame.source.id;
      this.#part("credit").textContent = frame.source.credit && `Data: ${frame.source.credit}`;
    }
    for (const slot of this.page.root.querySelectorAll(`[data-script="${this.name}"] [data-slot]`)) {
      slot.textContent = frame.script[slot.dataset.slot];
    }
    const names = Object.keys({ ...before, ...frame });
    this.plots.forEach((_, number) => {
      const own = names.filter((name) => name.startsWith(`${number}/`));
      if (own.some((name) => frame[name] !== before[name])) this.#draw(number, own, frame);
    });
    this.stage.dataset.drawn = "";
  }

  #draw(number, names, frame) {
    const data = [];
    const layout = {};
    for (const name of names.filter((name) => (frame[name] ?? null) !== null)) {
      const [, section, first, second] = name.split("/");
      if (section === "data") (data[first] ??= {})[second] = frame[name];
      else layout[first] = structuredClone(frame[name]); // Plotly writes into its layout
    }
    for (const axis of [layout.xaxis, layout.yaxis]) axis.fixedrange = true;
    const plot = this.plots[number];
    const isNew = !plot.data;
    Plotly.react(plot, data, { ...layout, ...this.layout }, this.page.config);
    if (!isNew) return;
    for (const [event, listen] of Object.entries(this.listeners)) {
      plot.on(event, (details) => listen(number, details));
    }
  }

  resize() {
    for (const plot of this.plots.filter((plot) => plot.data && plot.clientWidth)) {
      const { width, height } = plot._fullLayout;
      const misfit = Math.abs(width - plot.clientWidth) + Math.abs(height - plot.clientHeight);
      if (misfit > 2) Plotly.relayout(plot, { autosize: true });
    }
  }

  close() {
    for (const plot of this.plots.filter((plot) => plot.data)) Plotly.purge(plot);
  }
};
