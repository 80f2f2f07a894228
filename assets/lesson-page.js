// A lesson's page: its state in the URL, presenting, sharing, and the reader's answers.
{
  const CARRIED = ["data", "path", "present", "homework"]; // from one lesson to the next
  let page = null;

  class Page {
    #saving;

    constructor(root) {
      const query = new URLSearchParams(location.search);
      this.root = root;
      this.pathname = location.pathname;
      this.config = { ...JSON.parse(root.dataset.config), displayModeBar: false };
      this.carried = new URLSearchParams([...query].filter(([key]) => CARRIED.includes(key)));
      this.privateValues = new URLSearchParams(location.hash.slice(1));
      this.views = [...root.querySelectorAll(".stage")].map((stage) => new heldout.View(stage, this));
      const named = this.views.findIndex((view) => view.name === query.get("view"));
      this.slide = query.get("view") === "last" ? this.views.length - 1 : Math.max(named, 0);
      this.present(query.get("present") === "1");
      this.#restoreAnswers();
      this.#drawAll();
    }

    async #drawAll() {
      const first = this.views[this.slide].refresh();
      await Promise.race([first, new Promise((resolve) => setTimeout(resolve, 1500))]);
      for (const view of this.views) if (view !== this.views[this.slide]) view.refresh();
    }

    get data() {
      return (this.carried.get("data") ?? "").slice(0, 200);
    }

    get isPresenting() {
      return this.carried.get("present") === "1";
    }

    choose(data) {
      this.carried.set("data", data);
      for (const view of this.views) if (view.usesData) view.set({});
    }

    /** The address that reproduces the page as it is now. */
    get url() {
      const [query, hash] = [new URLSearchParams(this.carried), new URLSearchParams()];
      if (this.slide) query.set("view", this.views[this.slide].name);
      for (const view of this.views) {
        for (const [name, value] of Object.entries(view.values)) {
          if (value === view.defaults[name]) continue;
          (view.private.includes(name) ? hash : query).set(view.keys[name], value);
        }
      }
      return Object.assign(new URL(this.pathname, location), { search: query, hash });
    }

    /** Browsers limit how often the address may change, so a drag writes it when it pauses. */
    remember() {
      clearTimeout(this.#saving);
      this.#saving = setTimeout(() => this.save(), 120);
    }

    save() {
      clearTimeout(this.#saving);
      if (page === this && location.pathname === this.pathname) history.replaceState({}, "", this.url);
    }

    present(isOn) {
      if (isOn) this.carried.set("present", "1");
      else this.carried.delete("present");
      document.documentElement.classList.toggle("presenting", isOn);
      this.root.querySelector("[data-tool=present]").textContent = isOn ? "Exit" : "Present";
      this.#showSlide();
    }

    /** Through this lesson's views, then on to the next lesson of the path. */
    step(by) {
      if (this.views[this.slide + by]) {
        this.slide += by;
        return this.#showSlide();
      }
      const link = this.root.querySelector(by > 0 ? "a[rel=next]" : "a[rel=prev]");
      if (link) heldout.visit(carry(link.href + (by > 0 ? "" : "?view=last")));
    }

    #showSlide() {
      const sections = this.views.map((view) => view.stage.closest(".experiment"));
      sections.forEach((section, number) => section.classList.toggle("current", number === this.slide));
      this.root.querySelector(".position").textContent = `${this.slide + 1} / ${sections.length}`;
      if (this.slide && !this.isPresenting) sections[this.slide].scrollIntoView({ behavior: "instant" });
      this.remember();
    }

    /** Unless presenting, the view to share is the one last touched. */
    noteTouched(stage) {
      this.slide = this.views.findIndex((view) => view.stage === stage);
    }

    answerKey(input) {
      return `answer ${this.root.dataset.lesson} ${input.dataset.answer}`;
    }

    #restoreAnswers() {
      for (const input of this.root.querySelectorAll("[data-answer]")) {
        const answer = localStorage.getItem(this.answerKey(input));
        if (input.type === "radio") input.checked = input.value === answer;
        else input.value = answer ?? "";
      }
    }
  }

  function carry(href) {
    const url = new URL(href);
    const from = page?.carried ?? new URLSearchParams(location.search);
    const isLesson = !/\/learn(\/glossary)?$/.test(url.pathname);
    for (const key of CARRIED.filter((key) => from.has(key) && !url.searchParams.has(key))) {
      if (isLesson || key === "data" || key === "homework") url.searchParams.set(key, from.get(key));
    }
    return url;
  }

  async function showLink(dialog) {
    const url = page.url;
    url.searchParams.delete("present");
    url.searchParams.delete("homework");
    if (dialog.querySelector("[type=checkbox]").checked) url.searchParams.set("homework", "1");
    dialog.querySelector("[type=text]").value = url;
    dialog.querySelector("[data-share-note]").textContent = [
      /^(localhost|127\.|\[::1\])/.test(url.hostname) && "This address works only on this computer.",
      page.data && !page.data.startsWith("example:") &&
        "The link does not give your dataset away. Others see an example, unless you have shared it with them from My data.",
      url.hash && "The link includes the text that you typed.",
    ].filter(Boolean).join(" ");
    const image = dialog.querySelector("img");
    image.hidden = url.href.length > 2000; // more than a QR code holds
    if (image.hidden) return;
    image.src = URL.createObjectURL(await (await heldout.post("learn/qr", { url })).blob());
  }

  async function copy(button, source) {
    // Pages served over plain HTTP have no clipboard; the text is then left selected.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    const label = button.textContent;
    await navigator.clipboard?.writeText(source.value ?? source.textContent);
    button.textContent = navigator.clipboard ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = label), 1500);
  }

  const tools = {
    present: () => page.present(!page.isPresenting),
    print: () => print(),
    share() {
      const dialog = page.root.querySelector(".share");
      dialog.querySelector("[type=checkbox]").checked = page.carried.get("homework") === "1";
      dialog.showModal();
      showLink(dialog);
    },
  };

  heldout.whenAdded(".lesson", (root) => (page = new Page(root)), (root) => {
    if (page?.root !== root) return;
    for (const view of page.views) view.close();
    document.documentElement.classList.remove("presenting");
    page = null;
  });
  heldout.whenAdded(".glossary", () => {
    const entry = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    entry?.classList.add("sought");
    entry?.scrollIntoView({ block: "center", behavior: "instant" });
  });

  heldout.beforeVisit = (href) => {
    page?.save();
    return new URL(href).pathname.startsWith(`${heldout.prefix}learn`) ? carry(href) : href;
  };
  heldout.on("click", "[data-tool]", (button) => tools[button.dataset.tool]());
  heldout.on("click", "[data-step]", (button) => page.step(Number(button.dataset.step)));
  for (const type of ["click", "input"]) heldout.on(type, ".stage", (stage) => page.noteTouched(stage));
  heldout.on("change", ".share", showLink);
  heldout.on("click", "[data-copy-link]", (button) => copy(button, page.root.querySelector(".share [type=text]")));
  heldout.on("click", "[data-copy-script]", (button) => copy(button, button.closest("[data-script]").querySelector("code")));
  heldout.on("input", "[data-answer]", (input) => localStorage.setItem(page.answerKey(input), input.value));
  heldout.on("click", "[data-download-table]", async (button) => {
    const view = page.views.find((view) => view.name === button.closest("[data-script]").dataset.script);
    const table = await (await heldout.post("learn/table", view.identity)).blob();
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(table), download: "molecules.csv" }).click();
  });

  // A clicker sends Page Down and Page Up, or the arrows, which a focused input keeps for itself.
  addEventListener("keydown", (event) => {
    if (!page?.isPresenting || page.root.querySelector(".share").open) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") return page.present(false);
    const arrows = event.target.matches("input, select, textarea") ? {} : { ArrowRight: 1, ArrowLeft: -1 };
    const by = { PageDown: 1, PageUp: -1, ...arrows }[event.key];
    if (!by) return;
    event.preventDefault();
    page.step(by);
  });

  const fit = () => page?.views.forEach((view) => view.resize());
  matchMedia("print").addEventListener("change", fit);
}
