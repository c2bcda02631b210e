const collator = new Intl.Collator(undefined, { numeric: true });

// Rows without a value come last in either direction.
function compare(a, b, direction) {
  if (!("value" in a.dataset || "value" in b.dataset)) {
    return direction * collator.compare(a.textContent, b.textContent);
  }
  const [x, y] = [a, b].map((cell) => parseFloat(cell.dataset.value));
  return isNaN(x) || isNaN(y) ? isNaN(x) - isNaN(y) : direction * (x - y);
}

for (const box of document.querySelectorAll(".table")) {
  const body = box.querySelector("tbody");
  const heads = [...box.querySelectorAll("th")];
  heads.forEach((head, column) => {
    head.addEventListener("click", () => {
      const before = head.getAttribute("aria-sort");
      const descending = before ? before === "ascending" : head.classList.contains("number");
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", descending ? "descending" : "ascending");
      const order = (a, b) => compare(a.cells[column], b.cells[column], descending ? -1 : 1);
      body.append(...[...body.rows].sort(order));
    });
  });
  box.querySelector("input").addEventListener("input", ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/);
    for (const row of body.rows) {
      const text = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
}

for (const figure of document.querySelectorAll("figure")) {
  figure.querySelector("a").href = figure.querySelector("img").src;
}
