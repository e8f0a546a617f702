// The roll panel, at the foot of the screen. Choosing a rung rolls the die.
(window.Sheet ??= {}).roller = (app) => {
  const { button, h } = Sheet.parts;
  const { data, rules } = app;
  const { isDown, kinds, level, wish } = Sheet.rolls(app);
  let roll = null; // {title, key, kind, trait or rating, item, on, result}

  const shifts = () => kinds[roll.kind].shifts(roll).filter(({ shift }) => shift);
  const applied = () => shifts().filter(({ id }) => roll.on[id]);
  const netShift = () => applied().reduce((net, { shift }) => net + shift, 0);
  const rungs = () => kinds[roll.kind].rungs(roll, netShift());

  function throwDie(rung) {
    const face = Rulebook.roll(data.faces);
    const paid = applied().some(({ id }) => id === "wish") ? wish() : null;
    const { success, verdict, note, wounds = paid?.boxes_after } = kinds[roll.kind].read(roll, rung, netShift(), face);
    const detail = [`${rung.name}, target ${rung.target}.`, note, paid && `${paid.price} wounds ticked.`];
    roll.result = { face, success, verdict, detail: detail.filter(Boolean).join(" ") };
    roll.on.wish = false;
    if (wounds === undefined) app.draw();
    else app.edit((it) => (it.wounds = wounds));
    app.announce(`Rolled ${face}. ${verdict}. ${roll.result.detail}`);
  }

  function open(chosen) {
    roll = { kind: "task", ...chosen, on: { wounds: true, gear: true } };
    const usual = rungs().find(({ name }) => name === rules.difficulties.default) ?? rungs()[0];
    app.draw(`difficulty ${usual.name}`);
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
    const { kind, result, title } = roll;
    const cannotAct = isDown() && roll.trait && kind !== "dying";
    return h("div", { class: "sheet-roll", role: "group", "aria-label": `Roll ${title}`, onkeydown: ({ key }) => key === "Escape" && close() },
      h("div", { class: "sheet-roll-title" }, h("b", {}, `${title} ${level(roll)}`), button("close", close, { "aria-label": "Close" }, "×")),
      cannotAct && h("p", { class: "sheet-fault" }, "You are Down, and can’t act."),
      h("div", { class: "sheet-shifts" }, shifts().map(toggle)),
      h("div", { class: "tool-result", "data-outcome": result && (result.success ? "success" : "failure") },
        h("span", { class: "tool-die" }, result?.face ?? "?"),
        h("span", {}, h("strong", {}, result?.verdict ?? kinds[kind].prompt), h("small", {}, result?.detail))),
      h("div", { class: "tool-ladder" }, rungs().map((rung) =>
        button(`difficulty ${rung.name}`, () => throwDie(rung), { class: null }, h("b", {}, rung.target), " ", h("small", {}, rung.name)))));
  }

  return { isDown, level, open, reset: () => (roll = null), view };
};
