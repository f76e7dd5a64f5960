// Scrolls an overflowing navigation menu to the current page.

fcasite.components.menu = (menu) => {
  const revealCurrentPage = () => {
    const top = menu.querySelector("[aria-current]")?.offsetTop;
    if (top > 0.8 * menu.clientHeight) menu.scrollTop = top - menu.clientHeight / 2;
  };
  requestAnimationFrame(revealCurrentPage);
  menu.addEventListener("toggle", revealCurrentPage);
};
