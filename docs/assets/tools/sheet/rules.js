// Questions about a character, each answered from the engine's tables.
(window.Sheet ??= {}).rules = (data) => {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const skills = Object.entries(data.attributes).flatMap(([under, names]) => names.map((name) => [name, under]));

  function ask(table, givens) {
    const answer = Rulebook.answer(data.tables[table], givens);
    return answer && Object.fromEntries(Object.entries(answer).map(([fact, { value }]) => [fact, value]));
  }

  const limits = (attribute) => ask("training", { attribute });

  // A level that the attribute doesn't allow, which only a file can hold, is priced as the nearest that it does.
  function cost(attribute, level) {
    const { start, cap } = limits(attribute);
    return ask("training", { attribute, skill: Math.min(Math.max(level, start), cap) }).cost;
  }

  // Skills keep the points spent on them, as far as the new cap allows.
  function setAttribute(character, name, level) {
    const { start, cap } = limits(level);
    for (const skill of data.attributes[name]) {
      const spent = cost(character.attributes[name], character.skills[skill]);
      let kept = cap;
      while (kept > start && cost(level, kept) > spent) kept--;
      character.skills[skill] = kept;
    }
    character.attributes[name] = level;
  }

  function spending(character) {
    const levels = Object.values(character.attributes);
    const spent = {
      attributes: sum(levels),
      skills: sum(skills.map(([name, under]) => cost(character.attributes[under], character.skills[name]))),
      gear: sum(character.gear.map((name) => data.gear[name].cost)),
    };
    const owed = sum([
      data.bills.attributes[spent.attributes][sum(levels.map((level) => data.tooHigh[level]))],
      data.bills.skills[spent.skills],
      data.bills.gear[spent.gear],
    ]);
    const left = Object.fromEntries(Object.keys(spent).map((kind) => [kind, data.points[kind] - spent[kind]]));
    return { left, owed };
  }

  // What keeps a character from being legal. The sheet still holds them, so that they can be mended.
  function faults(character) {
    const found = [];
    for (const [name, level] of Object.entries(character.attributes)) {
      if (level < data.lowestAttribute) found.push(`Raise ${name} to ${data.lowestAttribute}.`);
    }
    for (const [name, under] of skills) {
      const { start, cap } = limits(character.attributes[under]);
      const level = character.skills[name];
      if (level < start || level > cap) found.push(`${name} must be ${start} to ${cap}.`);
    }
    const { owed } = spending(character);
    if (owed > character.advances) found.push(`Overspent. Advances needed: ${owed}. Earned: ${character.advances}.`);
    return found;
  }

  const starts = (attributes) => Object.fromEntries(skills.map(([name, under]) => [name, limits(attributes[under]).start]));

  function blank() {
    const attributes = Object.fromEntries(Object.keys(data.attributes).map((name) => [name, data.lowestAttribute]));
    return { name: "Unnamed", concept: "", attributes, skills: starts(attributes), gear: [], wounds: 0, advances: 0, notes: "" };
  }

  const difficulties = data.tables.task.givens.find((given) => given.name === "difficulty");
  const ladder = (trait, shift = 0) => difficulties.values.map((difficulty) => ask("task", { trait, difficulty, shift }).target);

  return { ask, blank, difficulties, faults, ladder, limits, setAttribute, spending, starts };
};
