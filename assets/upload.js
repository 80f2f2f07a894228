// See components/upload.py.
for (const type of ["drop", "change"]) {
  const explainRefusal = (event) => {
    const zone = event.target.closest?.("[data-most-bytes]");
    if (!zone) return;
    const files = [...((event.dataTransfer ?? event.target).files ?? [])];
    const large = files.find((file) => file.size > Number(zone.dataset.mostBytes));
    const refusal = large ? `${large.name} ${zone.dataset.tooLarge}` : "";
    zone.querySelector(".too-large").textContent = files.length > 1 ? "Drop one file at a time." : refusal;
  };
  document.addEventListener(type, explainRefusal, { capture: true });
}

// Dash gives its file input no name.
heldout.whenAdded("input[type=file]", (input) => (input.ariaLabel = "Choose a file"));
