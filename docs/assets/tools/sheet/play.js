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
      h("h2", {}, "Wounds ", h("span", { class: "sheet-state" }, shift ? `${state}: ${shift} harder` : state)),
      h("div", { class: "sheet-track" }, Array.from({ length: data.track }, (_, n) => box(n + 1))),
    ];
  }

  function rollRow(label, roll, kind = "") {
    const level = app.roller.level(roll);
    const targets = rules.ladder(level, roll.trait ? wounds().shift : 0);
    const key = `roll ${roll.title}`;
    const shifted = roll.trait && wounds().shift ? "sheet-shifted" : "";
    return button(key, () => app.roller.open({ ...roll, key }),
      { class: `sheet-row ${kind} ${shifted}`, "aria-label": `Roll ${roll.title} ${level}, ladder ${targets.join(" ")}` },
      h("span", { class: "sheet-name" }, label, " ", h("b", {}, level)), ladder(targets));
  }

  const traitRow = (trait, kind) => rollRow(trait, { title: trait, trait }, kind);

  function item({ name, description, skill, rating, ranges, armour, helps, natural }) {
    const notes = [
      description,
      ...Object.entries(ranges).map(([range, difficulty]) => `${range}: ${difficulty}.`),
      armour && `Armour ${armour}.`,
      helps && `Helps ${helps}.`,
      natural && `On a natural ${natural.roll} it ${natural.effect}.`,
    ];
    return h("div", { class: "sheet-group" },
      h("div", { class: "sheet-row sheet-attribute" },
        h("span", { class: "sheet-name" }, name, h("small", {}, notes.filter(Boolean).join(" ")))),
      skill && rollRow("Attack", { title: `${name} attack`, trait: skill, item: name }),
      rating !== null && (skill ? rollRow("Damage", { title: `${name} damage`, rating }) : rollRow("Rating", { title: name, rating, item: name })));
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
      gear.length > 0 && [h("h2", {}, "Gear"), h("div", { class: "sheet-groups" }, [...new Set(gear)].map((name) => item(data.gear[name])))],
      field(app, "Notes", "notes", "textarea"),
    ];
  }

  return { dock: () => app.roller.view(), view };
};
