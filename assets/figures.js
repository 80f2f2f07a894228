// Draws the figures of components/plots.py. The report carries this file too, so it stands alone.
const figures = {
  draw(element) {
    const { data, layout, config } = JSON.parse(element.dataset.figure);
    element.dataset.figure = "";
    return Plotly.newPlot(element, data, layout, { ...config, responsive: true });
  },
};

{
  const stopsOf = new WeakMap();
  document.addEventListener("input", ({ target: slider }) => {
    const group = slider.closest(".plot-slider")?.parentElement;
    if (!group) return;
    if (!stopsOf.has(group)) stopsOf.set(group, JSON.parse(group.dataset.stops));
    const { caption, changes } = stopsOf.get(group)[slider.value];
    group.querySelector("p").textContent = slider.ariaValueText = caption;
    group.querySelectorAll(".js-plotly-plot").forEach((plot, number) => {
      const { trace, shapes = plot.layout.shapes } = changes[number];
      Plotly.react(plot, plot.data.with(-1, trace), { ...plot.layout, shapes });
    });
  });
}
