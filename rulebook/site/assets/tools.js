// What a book's interactive tools stand on. They look answers up in tables that the engine exported.
window.Rulebook = {
  // Calls start(element, data) for each `/// tool` block of that name, then hides the block's static text.
  tool(name, start) {
    for (const element of document.querySelectorAll(".rb-tool:not([data-started])")) {
      if (element.dataset.tool !== name) continue;
      element.dataset.started = "";
      start(element, JSON.parse(element.querySelector('script[type="application/json"]').textContent));
      if (element.nextElementSibling?.matches(".rb-fallback")) element.nextElementSibling.hidden = true;
    }
  },

  // Each fact as {value, text}, or null for givens that the table doesn't hold or the engine refuses.
  answer(table, givens) {
    let place = table.root;
    for (const given of table.givens) {
      const wanted = JSON.stringify(givens[given.name] === undefined ? given.default : givens[given.name]);
      place = table.nodes[place][given.values.findIndex((value) => JSON.stringify(value) === wanted)];
      if (place === undefined) return null;
    }
    const answer = table.answers[place];
    return answer && Object.fromEntries(answer.map(([value, text], n) => [table.facts[n].name, { value, text }]));
  },

  // A fair die. Draws that would favour the low faces are thrown again.
  roll(faces) {
    const fair = 2 ** 32 - (2 ** 32 % faces);
    for (;;) {
      const [draw] = crypto.getRandomValues(new Uint32Array(1));
      if (draw < fair) return (draw % faces) + 1;
    }
  },

  // An element with attributes, `onclick`-style listeners and children. Strings are always text.
  element(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") element.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
    }
    element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
    return element;
  },
};
