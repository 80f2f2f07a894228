// The inputs of components/lesson/widgets.py. Each kind takes its element and its view, tells the
// view when the reader changes it, and returns how to show a value. Values are always text.
heldout.widgets = {
  slider(element, view, name) {
    const input = element.querySelector("input");
    const readout = element.querySelector(".readout");
    const stops = JSON.parse(input.dataset.stops);
    const values = stops.map(([value]) => value);
    const [low, step, high] = [input.min, input.step, input.max].map(Number);
    const position = () => Math.round((input.value - low) / step);

    const fetchAhead = () => {
      const distance = (value) => Math.abs(values.indexOf(value) - position());
      view.fetchAhead(name, values.toSorted((a, b) => distance(a) - distance(b)));
    };
    input.addEventListener("input", () => {
      if (!view.set({ [name]: values[position()] })) fetchAhead();
    });
    element.addEventListener("pointerenter", fetchAhead);
    input.addEventListener("focus", fetchAhead);

    return (value, ceiling = high) => {
      input.max = ceiling;
      input.value = low + step * values.indexOf(value);
      readout.textContent = input.ariaValueText = stops[position()][1];
    };
  },

  options(element, view, name) {
    const inputs = [...element.querySelectorAll("input")];
    element.addEventListener("change", () => {
      view.set({ [name]: inputs.filter((input) => input.checked).map((input) => input.value).join() });
    });
    return (value) => {
      for (const input of inputs) input.checked = value.split(",").includes(input.value);
    };
  },

  number(element, view, name) {
    const input = element.querySelector("input");
    const isUsable = () => input.value !== "" && input.validity.valid;
    input.addEventListener("input", () => isUsable() && view.set({ [name]: String(input.valueAsNumber) }));
    input.addEventListener("change", () => {
      if (isUsable()) return;
      view.say(`Type a number from ${input.min} to ${input.max}.`);
      input.value = view.values[name];
    });
    // What is being typed is left alone, so that "-2." can become "-2.5".
    return (value) => {
      const typing = document.activeElement === input && (!isUsable() || input.valueAsNumber === Number(value));
      if (!typing) input.value = value;
    };
  },

  seed(element, view, name) {
    const seeds = Number(element.querySelector("input").max) + 1;
    element.querySelector("button").addEventListener("click", () => {
      view.set({ [name]: String((Number(view.values[name]) + 1) % seeds) });
    });
    return heldout.widgets.number(element, view, name);
  },

  text(element, view, name) {
    const input = element.querySelector("input");
    let shown;
    const send = () => view.set({ [name]: input.value.trim() });
    input.addEventListener("change", send);
    element.querySelector("button").addEventListener("click", send);
    return (value) => {
      if (value !== shown) input.value = shown = value;
    };
  },

  clicks(element, view, name) {
    view.layout.clickanywhere = true;
    view.stage.classList.add("takes-clicks");
    view.listeners.plotly_click = (plot, { xvals, yvals }) => {
      if (plot !== 0 || !xvals) return;
      const point = `${xvals[0].toFixed(2)}_${yvals[0].toFixed(2)}`;
      view.set({ [name]: [view.values[name], point].filter(Boolean).join() });
    };
    return heldout.widgets.clearable(element, view, name);
  },

  selection(element, view, name) {
    // On a touch screen a drag has to scroll the page; there the presets do the selecting.
    if (matchMedia("(pointer: fine)").matches) view.layout.dragmode = "select";
    view.listeners.plotly_selected = (plot, event) => {
      if (event?.range) view.set({ [name]: [plot, ...event.range.x, ...event.range.y].join("_") });
    };
    return heldout.widgets.clearable(element, view, name);
  },

  clearable(element, view, name) {
    const button = element.querySelector("button");
    button.addEventListener("click", () => view.set({ [name]: "" }));
    return (value) => (button.disabled = !value);
  },
};
