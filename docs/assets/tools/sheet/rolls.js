// The kinds of roll that the sheet makes. Each gives its shifts, its rungs, and what a face of the die means on one.
(window.Sheet ??= {}).rolls = (app) => {
  const { data, rules } = app;
  const level = ({ trait, rating }) => rating ?? app.character.attributes[trait] ?? app.character.skills[trait];
  const wish = () => rules.ask("deathwish", { boxes: app.character.wounds });
  const isDown = () => app.character.wounds === data.track;
  const wishShift = () => ({ id: "wish", label: `Deathwish (${wish().price} wounds)`, shift: wish().shift });

  const task = {
    prompt: "Tap a Difficulty to roll",
    shifts({ trait }) {
      if (!trait) return []; // An item's own rating takes none.
      const { state, shift } = rules.ask("wounds", { boxes: app.character.wounds });
      const helper = app.character.gear.find((name) => data.gear[name].helps === trait);
      const help = { id: "gear", label: helper, shift: helper && rules.ask("gear", { item: helper }).shift };
      return [!isDown() && { id: "wounds", label: state, shift }, help, wishShift()];
    },
    rungs: (roll, shift) =>
      rules.ladder(level(roll), shift).map((target, n) => ({ name: rules.difficulties.values[n], target })),
    value: (roll, { name }, shift, face) => rules.ask("task", { trait: level(roll), difficulty: name, shift, roll: face }).value,
    words: ["Success", "Failure"],
    read(roll, rung, shift, face) {
      if (roll.item && rules.ask("gear", { item: roll.item, roll: face }).mishap) {
        return { success: false, verdict: this.words[1], note: `${roll.item} ${data.gear[roll.item].natural.effect}.` };
      }
      const value = this.value(roll, rung, shift, face);
      return { success: Boolean(value), verdict: value ? `${this.words[0]}, Value ${value}` : this.words[1] };
    },
  };

  const attack = { ...task, words: ["Hit", "Miss"], value: (roll, { target }, shift, face) => data.attackValues[target][face - 1] };

  const armours = data.tables.damage.givens.find(({ name }) => name === "armour").values;
  const damage = {
    prompt: "Tap their armour to roll",
    shifts: () => [wishShift()],
    rungs: ({ item }, shift) =>
      armours.map((armour) => ({ name: `Armour ${armour}`, armour, ...rules.ask("damage", { weapon: item, armour, shift }) })),
    read({ item }, { armour }, shift, face) {
      const { ticks, grazes } = rules.ask("damage", { weapon: item, armour, shift, roll: face });
      return { success: !grazes, verdict: `${grazes ? "Graze: " : ""}${ticks} ${ticks === 1 ? "box" : "boxes"}` };
    },
  };

  const dying = {
    prompt: "Roll if First Aid left you Down",
    shifts: () => [],
    rungs: (roll) => (isDown() ? task.rungs(roll, 0).filter(({ name }) => name === rules.difficulties.default) : []),
    read(roll, rung, shift, face) {
      const { outcome, wakes_with } = rules.ask("dying", { trait: level(roll), roll: face });
      const success = outcome === "live";
      return { success, verdict: success ? "You live" : "You die", note: success && "You wake.", wounds: success ? wakes_with : undefined };
    },
  };

  return { isDown, kinds: { task, attack, damage, dying }, level, wish };
};
