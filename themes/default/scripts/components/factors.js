// The factor overlay on a cross table. Each factor has a button that hides the others.

fcasite.components.factors = (element, { t }) => {
  const buttons = [...element.querySelectorAll("button")];
  const layers = [...element.querySelectorAll("[data-factor]")];
  const caption = element.querySelector(".fca-factor-name");

  const selectFactor = (button) => {
    const selectedLayer = layers.find((layer) => layer.dataset.factor === button.value);
    for (const other of buttons) other.ariaPressed = String(other === button);
    for (const layer of layers)
      layer.toggleAttribute("hidden", Boolean(selectedLayer) && layer !== selectedLayer);
    element.classList.toggle("fca-single", Boolean(selectedLayer));
    const names = selectedLayer && JSON.parse(selectedLayer.dataset.names);
    const text = selectedLayer ? t("factors.chosen", { names }) : t("factors.hint");
    fcasite.setChildren(caption, text);
  };
  for (const button of buttons) button.onclick = () => selectFactor(button);
  selectFactor(buttons[0]);
};
