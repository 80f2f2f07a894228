// /study: draws its figures, passes clicks on to Dash, and keeps the open tab in the URL.
heldout.whenAdded(
  "[data-figure]",
  async (plot) => {
    await heldout.loadPlotly();
    if (!plot.isConnected) return;
    await figures.draw(plot);
    plot.on?.("plotly_click", ({ points: [point] }) => {
      if (point?.data.meta !== "molecules") return;
      dash_clientside.set_props("study-clicked", { data: point.customdata[0] });
    });
  },
  (plot) => plot.data && Plotly.purge(plot),
);

heldout.whenAdded("[id$=neighbours] .gallery", (gallery) => gallery.scrollIntoView({ block: "nearest" }));

// All tabs share one panel, but Bootstrap points each at a pane that does not exist.
heldout.whenAdded(".study-tabs [role=tab]", (tab) => tab.setAttribute("aria-controls", "study-detail"));

window.dash_clientside.study = {
  remember(tab, model, split) {
    const chosen = Object.entries({ tab, model, split }).filter(([, value]) => value && value !== "-");
    history.replaceState(history.state, "", `?${new URLSearchParams(chosen)}`);
  },
};
