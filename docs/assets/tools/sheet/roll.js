// The roll panel, at the foot of the screen. Choosing a Difficulty rolls the die.
(window.Sheet ??= {}).roller = (app) => {
  const { button, h } = Sheet.parts;
  const { data, rules } = app;
  let roll = null; // {title, key, trait or rating, item, on, result}

  const level = ({ trait, rating }) => rating ?? app.character.attributes[trait] ?? app.character.skills[trait];
  const wish = () => rules.ask("deathwish", { boxes: app.character.wounds });

  // What can shift this roll. An item's own rating takes none of them.
  function shifts() {
    if (!roll.trait) return [];
    const { state, shift } = rules.ask("wounds", { boxes: app.character.wounds });
    const helper = app.character.gear.find((name) => data.gear[name].helps === roll.trait);
    return [
      { id: "wounds", label: state, shift },
      { id: "gear", label: helper, shift: helper && rules.ask("gear", { item: helper }).shift },
      { id: "wish", label: `Deathwish (${wish().price} wounds)`, shift: wish().shift },
    ].filter(({ shift }) => shift);
  }

  const applied = () => shifts().filter(({ id }) => roll.on[id]);
  const netShift = () => applied().reduce((net, { shift }) => net + shift, 0);

  function throwDie(difficulty) {
    const face = Rulebook.roll(data.faces);
    const task = rules.ask("task", { trait: level(roll), difficulty, shift: netShift(), roll: face });
    const gear = roll.item && rules.ask("gear", { item: roll.item, roll: face });
    const success = (gear?.mishap ? gear : task).outcome === "success";
    const paid = applied().some(({ id }) => id === "wish") && wish();
    const detail = [
      `${difficulty}, target ${task.target}.`,
      gear?.mishap && `${roll.item} ${data.gear[roll.item].natural.effect}.`,
      paid && `${paid.price} wounds ticked.`,
    ];
    roll.result = { face, success, verdict: success ? `Success, Value ${task.value}` : "Failure", detail: detail.filter(Boolean).join(" ") };
    roll.on.wish = false;
    if (paid) app.edit((it) => (it.wounds = paid.boxes_after));
    else app.draw();
    app.announce(`Rolled ${face}. ${roll.result.verdict}. ${roll.result.detail}`);
  }

  function open(chosen) {
    roll = { ...chosen, on: { wounds: true, gear: true } };
    app.draw(`difficulty ${rules.difficulties.default}`);
  }

  function close() {
    const { key } = roll;
    roll = null;
    app.draw(key);
  }

  function toggle({ id, label, shift }) {
    const flip = () => {
      roll.on[id] = !roll.on[id];
      app.draw();
    };
    return button(`shift ${id}`, flip, { "aria-pressed": String(Boolean(roll.on[id])) },
      `${label}: ${Math.abs(shift)} ${shift > 0 ? "harder" : "easier"}`);
  }

  function view() {
    if (!roll) return null;
    const { result, title } = roll;
    const targets = rules.ladder(level(roll), netShift());
    const down = roll.trait && app.character.wounds === data.track;
    return h("div", { class: "sheet-roll", role: "group", "aria-label": `Roll ${title}`, onkeydown: ({ key }) => key === "Escape" && close() },
      h("div", { class: "sheet-roll-title" }, h("b", {}, `${title} ${level(roll)}`), button("close", close, { "aria-label": "Close" }, "×")),
      down && h("p", { class: "sheet-fault" }, "You are Down, and can’t act."),
      h("div", { class: "sheet-shifts" }, shifts().map(toggle)),
      h("div", { class: "tool-result", "data-outcome": result && (result.success ? "success" : "failure") },
        h("span", { class: "tool-die" }, result?.face ?? "?"),
        h("span", {}, h("strong", {}, result?.verdict ?? "Tap a Difficulty to roll"), h("small", {}, result?.detail))),
      h("div", { class: "tool-ladder" }, rules.difficulties.values.map((difficulty, n) =>
        button(`difficulty ${difficulty}`, () => throwDie(difficulty), { class: null }, h("b", {}, targets[n]), " ", h("small", {}, difficulty)))));
  }

  return { level, open, reset: () => (roll = null), view };
};
