// Expands the collapsed `<details>` elements while the page is printed.

addEventListener("beforeprint", () => {
  const collapsedElements = document.querySelectorAll("main details:not([open])");
  const setOpen = (isOpen) => {
    for (const details of collapsedElements) details.open = isOpen;
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
