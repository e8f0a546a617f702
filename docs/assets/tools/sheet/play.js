// The Play view: wounds, and everything that can be rolled.
(window.Sheet ??= {}).play = (app) => {
  const { button, field, h, ladder } = Sheet.parts;
  const { data, rules } = app;
  const wounds = (boxes = app.character.wounds) => rules.ask("wounds", { boxes });

  function track() {
    const ticked = app.character.wounds;
    const { state, shift } = wounds();
    const box = (number) =>
      button(`wound ${number}`, () => app.edit((it) => (it.wounds = number === ticked ? number - 1 : number)),
        { "aria-pressed": String(number <= ticked), "aria-label": `Wound ${number}, ${wounds(number).state}` },
        number, wounds(number).state !== wounds(number - 1).state && h("small", {}, wounds(number).state));
    return [
      h("h2", {}, "Wounds ", h("span", { class: "sheet-state" }, app.roller.isDown() ? `${state}: can’t act` : shift ? `${state}: ${shift} harder` : state)),
      h("div", { class: "sheet-track" }, Array.from({ length: data.track }, (_, n) => box(n + 1))),
    ];
  }

  function rollRow(label, roll, kind = "") {
    const level = app.roller.level(roll);
    const shift = roll.trait && !app.roller.isDown() ? wounds().shift : 0;
    const targets = rules.ladder(level, shift);
    const key = `roll ${roll.title}`;
    return button(key, () => app.roller.open({ ...roll, key }),
      { class: `sheet-row ${kind} ${shift ? "sheet-shifted" : ""}`, "aria-label": `Roll ${roll.title} ${level}, ladder ${targets.join(" ")}` },
      h("span", { class: "sheet-name" }, label, " ", h("b", {}, level)), ladder(targets));
  }

  // The only roll that someone Down makes on that trait is the one to stay alive.
  const isDying = (trait) => trait === data.dyingTrait && app.roller.isDown();
  const traitRow = (trait, kind) =>
    isDying(trait) ? rollRow(`Dying: ${trait}`, { title: `Dying: ${trait}`, kind: "dying", trait }, kind) : rollRow(trait, { title: trait, trait }, kind);

  function item({ name, summary, skill, rating }) {
    return h("div", { class: "sheet-group" },
      h("div", { class: "sheet-row sheet-attribute" },
        h("span", { class: "sheet-name" }, name, h("small", {}, summary))),
      skill && rollRow("Attack", { title: `${name} attack`, kind: "attack", trait: skill, item: name }),
      rating !== null && (skill ? rollRow("Damage", { title: `${name} damage`, kind: "damage", rating, item: name }) : rollRow("Rating", { title: name, rating, item: name })));
  }

  function view() {
    const { concept, gear } = app.character;
    return [
      concept !== "" && h("p", { class: "sheet-concept" }, concept),
      rules.faults(app.character).map((fault) => h("p", { class: "sheet-fault" }, fault)),
      track(),
      h("h2", {}, "Tap to roll ", h("span", { class: "sheet-state" }, rules.difficulties.values.join(" / "))),
      h("div", { class: "sheet-groups" }, Object.entries(data.attributes).map(([attribute, skills]) =>
        h("div", { class: "sheet-group" }, traitRow(attribute, "sheet-attribute"), skills.map((skill) => traitRow(skill))))),
      h("h2", {}, "Gear"),
      h("div", { class: "sheet-groups" }, [...new Set([...gear, ...data.freeGear])].map((name) => item(data.gear[name]))),
      field(app, "Notes", "notes", "textarea"),
    ];
  }

  return { dock: () => app.roller.view(), view };
};
