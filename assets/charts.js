// For every Plotly figure on the site: downloads, and the structure of the point under the pointer.
{
  heldout.on("click", "[data-download]", (button) => {
    const chart = button.closest(".chart");
    for (const plot of chart.querySelectorAll(".js-plotly-plot")) {
      const format = button.dataset.download;
      const layout = { ...plot.layout, paper_bgcolor: "#ffffff" };
      Plotly.downloadImage(structuredClone({ data: plot.data, layout }), {
        format,
        filename: chart.dataset.filename,
        width: Math.max(plot.clientWidth, 560),
        height: Math.max(plot.clientHeight, 400),
        scale: format === "png" ? 3 : 1,
      });
    }
  });

  const card = Object.assign(document.createElement("div"), { className: "molecule-card", hidden: true });
  const picture = Object.assign(new Image(), { className: "molecule", alt: "Structure" });
  const words = document.createElement("p");
  card.role = "tooltip";
  card.append(picture, words);
  document.body.append(card);

  const drawings = new Map();
  let shown = null;

  function drawingOf(smiles, signature) {
    if (!drawings.has(signature)) {
      const drawing = heldout.post("draw", { smiles, signature }).then((reply) => reply.blob());
      drawings.set(signature, drawing.then(URL.createObjectURL));
    }
    return drawings.get(signature);
  }

  function place(plot, point) {
    const box = plot.getBoundingClientRect();
    const x = box.left + point.xaxis._offset + point.xaxis.d2p(point.x);
    const y = box.top + point.yaxis._offset + point.yaxis.d2p(point.y);
    const { offsetWidth: width, offsetHeight: height } = card;
    const left = x + 16 + width < innerWidth ? x + 16 : x - 16 - width;
    card.style.left = `${Math.max(4, left)}px`;
    card.style.top = `${y - 16 - height > 0 ? y - 16 - height : y + 16}px`;
  }

  async function show(plot, { points: [point] }) {
    if (point?.data.meta !== "molecules") return hide();
    const [, smiles, signature] = point.customdata;
    if (!smiles) return hide();
    // The card takes the place of Plotly's own label, so it repeats that label's lines.
    const label = plot.querySelector(".hovertext .nums");
    const lines = label?.querySelector(".line") ? [...label.querySelectorAll(".line")] : [label];
    words.textContent = lines.map((line) => line?.textContent).join("\n").trim();
    if (shown !== signature) picture.removeAttribute("src");
    shown = signature;
    plot.classList.add("showing-molecule");
    card.hidden = false;
    place(plot, point);
    try {
      const url = await drawingOf(smiles, signature);
      if (shown === signature) picture.src = url;
    } catch {
      drawings.delete(signature);
      if (shown === signature) words.append("\nReload the page to see structures.");
    }
  }

  function hide() {
    shown = null;
    card.hidden = true;
    document.querySelector(".showing-molecule")?.classList.remove("showing-molecule");
  }

  // Plotly drops its listeners when a figure is purged, so they are checked on each approach.
  const listeners = new WeakMap();
  heldout.on("pointerover", ".js-plotly-plot", (plot) => {
    if (!plot.on) return;
    if (!listeners.has(plot)) listeners.set(plot, (event) => show(plot, event));
    const listener = listeners.get(plot);
    for (const [name, handle] of [["hover", listener], ["click", listener], ["unhover", hide]]) {
      plot.removeListener(`plotly_${name}`, handle);
      plot.on(`plotly_${name}`, handle);
    }
  });
  for (const type of ["scroll", "popstate", "keydown"]) addEventListener(type, hide, { passive: true });
  addEventListener("pointerdown", (event) => event.target.closest(".js-plotly-plot") || hide());
}
