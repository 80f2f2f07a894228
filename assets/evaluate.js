// Keeps the URL of /evaluate in step with its controls. See pages/evaluate/controls.py.
(() => {
  const UNSET = "(unset)";
  const folds = new Map();
  let focused = null;

  function change({ clears, pairs }) {
    const query = new URLSearchParams(location.search);
    const everything = [...query.keys()].filter((name) => name !== "source" && name !== "data");
    for (const name of clears.includes("*") ? everything : clears) query.delete(name);
    for (const [name, value] of pairs) query.append(name, value);
    history.replaceState(history.state, "", `?${query}`);
  }

  function reread() {
    focused = document.activeElement?.id;
    dash_clientside.set_props("evaluate-query", { data: location.search });
  }

  function textsOf(value, id) {
    if (typeof value === "boolean") return value ? ["1"] : [];
    const isTyped = document.getElementById(JSON.stringify(id, Object.keys(id).sort()))?.matches("input");
    const texts = [value ?? UNSET].flat().map((text) => (isTyped ? text.trim() || UNSET : text));
    return texts.filter((text) => text !== UNSET);
  }

  heldout.on("click", ".evaluate [data-change]", (button) => {
    change(JSON.parse(button.dataset.change));
    reread();
  });

  heldout.on("click", ".evaluate [data-fold] > summary", ({ parentElement: fold }) => {
    folds.set(fold.dataset.fold, !fold.open);
  });
  heldout.whenAdded(".evaluate [data-fold]", (fold) => {
    const hasPredictions = fold.dataset.fold === "own" && /[?&]prediction/.test(location.search);
    fold.open = folds.get(fold.dataset.fold) ?? (fold.open || hasPredictions);
    if (focused && document.activeElement === document.body) {
      document.getElementById(focused)?.focus({ preventScroll: true });
    }
  });

  window.dash_clientside.evaluate = {
    edit(value, id) {
      const pairs = textsOf(value, id).map((text) => [id.field, text]);
      change({ clears: [id.field, ...id.clears.split(" ")], pairs });
      if (id.rereads) reread();
      return dash_clientside.no_update;
    },

    /** Also runs, with no file, as the page arrives: that starts the first reading. */
    attach(file) {
      if (file) change({ clears: ["prediction", "prediction-file"], pairs: [["prediction-file", file]] });
      return location.search;
    },

    query: () => location.search,

    go(path) {
      if (path) heldout.visit(path);
    },
  };
})();
