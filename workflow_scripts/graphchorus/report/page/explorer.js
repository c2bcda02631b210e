// The explorer. A node is [id, side, name]; explorer.py describes the rest of the data.
const ROW = 22, MOST_ROWS = 16, MOST_MATCHES = 8;
const COLOURS = ["#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288"];
const [picker, search, matches, notice, card, drawing] =
  ["picker", "search", "matches", "notice", "card", "drawing"].map((id) => document.getElementById(id));
const graphs = [];
let graph, shown, active;

const keyOf = ([id, side]) => `${+side}${id}`;
const plural = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

// Children that are strings become text, and never markup.
function filled(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}
const html = (tag, ...rest) => filled(document.createElement(tag), ...rest);
const svg = (tag, ...rest) => filled(document.createElementNS(drawing.namespaceURI, tag), ...rest);

async function unpack(data) {
  const bytes = Uint8Array.from(atob(data.value), (sign) => sign.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const entries = await new Response(text).json();
  const sizes = new Map();
  for (const { known } of entries) if (known) sizes.set(known, 1 + (sizes.get(known) ?? 0));
  const commonest = [...sizes.keys()].sort((a, b) => sizes.get(b) - sizes.get(a));
  return {
    entries,
    total: +data.dataset.total,
    byKey: new Map(entries.map((entry) => [keyOf(entry.node), entry])),
    byName: new Map(entries.map(({ node }) => [`${+node[1]}${node[2]}`, node])),
    colours: new Map(commonest.slice(0, COLOURS.length).map((known, k) => [known, COLOURS[k]])),
  };
}

async function openGraph(node) {
  const k = picker.selectedIndex;
  const opened = await (graphs[k] ??= unpack(document.querySelectorAll(".nodes")[k]));
  if (k !== picker.selectedIndex) return;
  graph = { ...opened, ...picker.options[k].dataset };
  const held = graph.entries.length, all = plural(graph.total, "node");
  document.getElementById("coverage").textContent = held === graph.total
    ? `This page holds all ${all}.`
    : `To stay small, this page holds ${held.toLocaleString("en")} of the ${all}: those at the top of ` +
      "the predictions, then the best connected. The CSV files have the others.";
  if (node) visit(node);
  else find();
}

function find() {
  const typed = search.value.trim().toLowerCase();
  const fit = (text) => (text === typed ? 3 : text.startsWith(typed) ? 2 : +text.includes(typed));
  const found = graph.entries
    .map((entry) => [Math.max(fit(entry.node[0].toLowerCase()), fit(entry.node[2].toLowerCase())), entry])
    .filter(([quality]) => quality)
    .sort((a, b) => b[0] - a[0]);
  const offered = found.slice(0, MOST_MATCHES).map(([, entry]) =>
    Object.assign(html("button", { click: () => show(entry) }, entry.node[2]), { entry }));
  const more = found.length - offered.length;
  matches.replaceChildren(...offered, typed && more ? `and ${more.toLocaleString("en")} more` : "");
  show(offered[0]?.entry);
}

function visit(node) {
  search.value = "";
  matches.replaceChildren();
  show(graph.byKey.get(keyOf(node)), node[2]);
  (card.querySelector("h3") ?? search).focus({ preventScroll: true });
}

function show(entry, sought = search.value.trim()) {
  [shown, active] = [entry, entry && linksOf(entry)[0]];
  for (const button of matches.children) button.setAttribute("aria-pressed", button.entry === entry);
  const where = graph.entries.length < graph.total ? "among the nodes that this page holds" : "in this graph";
  notice.textContent = entry ? "" : `“${sought}” is not ${where}.`;
  card.parentElement.hidden = !entry;
  if (!entry) return card.replaceChildren();
  const [id, side, name] = entry.node;
  const facts = [
    id !== name && `id ${id}`,
    graph.bipartite && (side ? "a target" : "a source"),
    plural(entry.degree, "neighbour"),
    entry.known && `known: ${entry.known}`,
  ];
  card.replaceChildren(
    html("h3", { tabindex: -1 }, name),
    html("p", { class: "caption" }, facts.filter(Boolean).join(" · ")),
    ...entry.groups.flatMap(([title, drawn, rows]) => [
      html("h4", {}, title),
      html("ul", { class: "findings" }, ...rows.map((row) => findingItem(row, drawn))),
    ]),
    entry.groups.length ? "" : html("p", {}, "No prediction lists this node."),
  );
  draw();
}

function findingItem(finding, drawn) {
  const [ends, claim, evidence, joint] = finding;
  const nodes = joint === "–" && !isSource(finding) ? [ends[1], ends[0]] : ends;
  const named = (node) => keyOf(node) === keyOf(shown.node) || !graph.byKey.has(keyOf(node))
    ? html("span", {}, node[2])
    : html("button", { class: "node", click: () => visit(node) }, node[2]);
  const point = () => { active = finding; draw(); };
  const handlers = drawn ? { tabindex: 0, focusin: point, pointerenter: point } : {};
  const item = html("li", handlers,
    joint && html("span", { class: "who" }, named(nodes[0]), ` ${joint} `, named(nodes[1])),
    html("span", { class: "claim" }, claim),
    evidence && html("span", { class: "why" }, evidence));
  return Object.assign(item, { finding });
}

const linksOf = (entry) => entry.groups.flatMap(([, drawn, rows]) => (drawn ? rows : []));
const isSource = ([nodes]) => keyOf(nodes[0]) === keyOf(shown.node);
const partnerOf = (finding) => finding[0][+isSource(finding)];
const viaOf = (finding) => finding[4].map((path) => path.at(isSource(finding) ? 0 : -1));

// The neighbours to draw: those on the paths of evidence first, which come by name alone.
function neighboursToDraw(links, most) {
  const listed = shown.neighbours.map(([node, known, out, into]) => ({ node, known, out, into }));
  const side = +(!!graph.bipartite && !shown.node[1]);
  const named = (name) => {
    const node = graph.byName.get(`${side}${name}`) ?? [name, side, name];
    return listed.find((each) => each.node[2] === name) ?? { node, known: graph.byKey.get(keyOf(node))?.known };
  };
  const needed = active ? viaOf(active) : [];
  const names = [...new Set(links.flatMap(viaOf))];
  while (names.length > most) names.splice(names.findLastIndex((name) => !needed.includes(name)), 1);
  const rest = listed.filter((each) => !names.includes(each.node[2])).slice(0, most - names.length);
  const alike = (a, b) => !a.known - !b.known || collator.compare(a.known, b.known);
  return [...names.map(named), ...rest.sort(alike)];
}

function draw() {
  for (const item of card.querySelectorAll("li")) item.classList.toggle("active", item.finding === active);
  const links = linksOf(shown), width = drawing.parentElement.clientWidth;
  const neighbours = neighboursToDraw(links, links.length ? MOST_ROWS : 2 * MOST_ROWS);
  const partners = links.map((finding) => ({ node: partnerOf(finding), finding }));
  const half = links.length ? neighbours.length : Math.ceil(neighbours.length / 2);
  const columns = [neighbours.slice(0, half), [...neighbours.slice(half), ...partners]];
  const height = ROW * (Math.max(6, ...columns.map((column) => column.length)) + 1);
  const [x, y, reach] = [width / 2, height / 2, width * (width < 420 ? 0.17 : 0.26)];
  columns.forEach((column, right) => column.forEach((each, k) => {
    const along = (2 * k + 1) / column.length - 1;
    each.x = x + (right ? reach : -reach) * Math.sqrt(1 - 0.7 * along ** 2);
    each.y = y + along * Math.min(height / 2 - ROW / 2, column.length * ROW);
  }));

  const via = active ? viaOf(active) : [], end = partners.find((each) => each.finding === active);
  const lit = neighbours.filter((each) => via.includes(each.node[2]));
  const spoke = (each, kind) => {
    const [dx, dy] = [each.x - x, each.y - y], length = Math.hypot(dx, dy);
    const at = (distance) => `${x + (dx * distance) / length} ${y + (dy * distance) / length}`;
    const arrow = (relations, id) => (graph.directed && relations ? `url(#${id})` : null);
    const ends = { "marker-end": arrow(each.out, "out"), "marker-mid": arrow(each.into, "into") };
    return svg("path", { d: `M${at(0)}L${at(length - 26)}L${at(length - 7)}`, class: kind, ...ends });
  };
  const onward = (each) => {
    const longer = active[4][0].length > 1, middle = (each.y + end.y) / 2;
    // It bends away from the centre, so as not to seem to pass through it.
    const d = `M${each.x} ${each.y}Q${x} ${middle < y ? Math.min(middle, y - 60) : Math.max(middle, y + 60)} ${end.x} ${end.y}`;
    return svg("path", { d, class: longer ? "lit longer" : "lit" });
  };
  const all = columns.flat();
  drawing.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawing.querySelector("g").replaceChildren(
    ...neighbours.map((each) => spoke(each, lit.includes(each) ? "lit" : "")),
    ...lit.map(onward),
    ...partners.map((each) => spoke(each, each === end ? "predicted chosen" : "predicted")),
    svg("circle", { cx: x, cy: y, r: 9, class: "centre", fill: colourOf(shown.known) ?? "#1c2430" }),
    ...all.map((each) => labelled(each, each.x > x, each === end || lit.includes(each))),
  );
  for (const each of all) shorten(each.text, Math.min(each.x, width - each.x) - 12);
  explain(neighbours, links);
}

const colourOf = (known) => (graph.numbers ? undefined : graph.colours.get(known));

function labelled(each, right, strong) {
  const { node, x, y, finding } = each;
  const known = each.known ?? graph.byKey.get(keyOf(node))?.known;
  const relations = [...new Set([...(each.out ?? []), ...(each.into ?? [])])].join(", ");
  const note = relations || (colourOf(known) ? "" : known);
  const place = { x: x + (right ? 9 : -9), y, dy: "0.35em", "text-anchor": right ? "start" : "end" };
  each.text = svg("text", { ...place, class: strong ? "strong" : null }, node[2] || " ", svg("tspan", {}, note && ` ${note}`));
  const go = (event) => event.type === "click" || event.key === "Enter" ? visit(node) : null;
  const reachable = graph.byKey.has(keyOf(node)) ? { role: "button", tabindex: 0, click: go, keydown: go } : {};
  const fill = colourOf(known) ?? (finding ? "white" : "#9aa4b2");
  return svg("g", reachable,
    svg("title", {}, [node[2], known, relations].filter(Boolean).join(" · ")),
    svg("circle", { cx: x, cy: y, r: 5, fill, class: finding ? "predicted" : null }),
    each.text);
}

// A name loses its middle, since names often differ at the end.
function shorten(text, room) {
  const [name, note] = [...text.childNodes].map((part) => [part, [...part.textContent]]);
  for (const [[part, signs], fewest] of [[name, 10], [note, 7], [name, 4]]) {
    for (let n = Math.min(signs.length - 1, 60); n >= fewest && text.getComputedTextLength() > room; n--) {
      const tail = part === name[0] ? n >> 1 : 0;
      part.textContent = [...signs.slice(0, n - tail), "…", ...signs.slice(signs.length - tail)].join("");
    }
  }
}

function explain(neighbours, links) {
  const drawn = [shown, ...neighbours, ...links.map((each) => graph.byKey.get(keyOf(partnerOf(each))))];
  const classes = [...graph.colours.keys()].filter((known) => colourOf(known) && drawn.some((each) => each?.known === known));
  const all = plural(shown.degree, "neighbour");
  const some = neighbours.length < shown.degree ? `${neighbours.length} of its ${all}` : `Its ${all}`;
  const withKnown = neighbours.some((each) => each.known) ? `, with their known ${graph.numbers ? "values" : "labels"}` : "";
  const predicted = !links.length ? "" : " Predicted links are dashed. Point at one in the list to see the paths that suggest it" +
    (active[4][0]?.length > 1 ? "; a dotted line passes one more node." : ".");
  document.getElementById("legend").replaceChildren(
    ...classes.map((known) => html("span", { class: "method", style: `--colour: ${colourOf(known)}` },
      `${known}: ${neighbours.filter((each) => each.known === known).length}`)),
    html("p", {}, `${some}${withKnown}.${predicted}`),
  );
}

addEventListener("DOMContentLoaded", () => {
  if (!picker.length) return;
  picker.addEventListener("change", () => { search.value = ""; openGraph(); });
  search.addEventListener("input", () => graph && find());
  search.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], offered = [...matches.children];
    if (event.key === "Enter") card.querySelector("h3")?.focus();
    if (!step || !offered.length) return;
    event.preventDefault();
    offered.at((offered.findIndex(({ entry }) => entry === shown) + step) % offered.length).click();
  });
  let width;
  new ResizeObserver(([{ contentRect }]) => {
    if (shown && contentRect.width !== width) requestAnimationFrame(() => shown && draw());
    width = contentRect.width;
  }).observe(drawing.parentElement);
  for (const link of document.querySelectorAll("a.node")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      picker.value = link.dataset.dataset;
      document.getElementById("explore").scrollIntoView();
      openGraph([link.dataset.id, +link.dataset.side, link.textContent]);
    });
  }
  openGraph();
});
