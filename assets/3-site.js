// What every page shares. Dash loads this folder in name order, so later scripts may use `heldout`.
const heldout = {
  prefix: JSON.parse(document.getElementById("_dash-config").textContent).requests_pathname_prefix,

  /** Requests carry their values in the body, which proxies do not log. */
  async post(path, body, options) {
    const response = await fetch(heldout.prefix + path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      ...options,
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    return response;
  },

  /** Go to another page of the site without loading Dash and Plotly again. */
  visit(url) {
    history.pushState({}, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
    scrollTo({ top: 0, behavior: "instant" });
  },

  /** Listen on elements that match, whenever they come to exist. */
  on(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });
  },

  /** Call `setUp` as Dash puts a matching element on the page, and `tearDown` when it has gone. */
  whenAdded(selector, setUp, tearDown) {
    let known = new Set();
    new MutationObserver((changes) => {
      if (changes.every(({ target }) => target.closest(".js-plotly-plot, #js-plotly-tester"))) return;
      const [before, now] = [known, new Set(document.querySelectorAll(selector))];
      known = now;
      for (const element of before) if (!now.has(element)) tearDown?.(element);
      for (const element of now) if (!before.has(element)) setUp(element);
    }).observe(document.body, { childList: true, subtree: true });
  },

  /** Plotly comes with the first figure, so that pages without one load quickly. */
  loadPlotly() {
    return (heldout.plotly ??= new Promise((resolve, reject) => {
      if (window.Plotly) return resolve();
      const script = document.createElement("script");
      Object.assign(script, { src: window._dashPlotlyJSURL, onload: resolve, onerror: reject });
      document.body.append(script);
    }).catch((error) => {
      heldout.plotly = undefined;
      throw error;
    }));
  },

  /** The course replaces this, to take the chosen dataset along. */
  beforeVisit: (href) => href,
};

heldout.on("click", ".theme-toggle", () => {
  const root = document.documentElement.dataset;
  root.bsTheme = root.bsTheme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", root.bsTheme);
});

heldout.on("click", ".skip-link", (_, event) => {
  event.preventDefault();
  document.querySelector("main").focus();
});

heldout.on("click", "a[data-visit]", (link, event) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  heldout.visit(heldout.beforeVisit(link.href));
});

// See `markup` in components/blocks.py.
heldout.whenAdded("[data-markup]", (element) => {
  element.innerHTML = element.dataset.markup;
  delete element.dataset.markup;
});

window.dash_clientside = {
  ...window.dash_clientside,
  site: {
    /** The `aria-current` of each link in the header. */
    currentSection: (path, sections) =>
      sections.map((starts) => (starts.some((start) => path.startsWith(start)) ? "page" : null)),
  },
};
