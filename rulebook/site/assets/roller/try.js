// “Try it” on an example: a link to the book's own roller, or one that opens in place with the example's givens.
(() => {
  const { element, say, singleTap } = Rulebook;
  const folder = new URL(".", document.currentScript.src);
  const loads = new Map();

  // They run in the order in which they were asked for.
  function load(name) {
    if (!loads.has(name)) {
      loads.set(name, new Promise((onload, reject) => {
        const onerror = () => reject(loads.delete(name));
        document.head.append(Object.assign(element("script", { src: new URL(`${name}.js`, folder), onload, onerror }), { async: false }));
      }));
    }
    return loads.get(name);
  }

  document.querySelectorAll(".rb-verified[data-try]").forEach((mark, place) => {
    const steps = JSON.parse(decodeURIComponent(mark.dataset.try));
    const example = mark.closest(".rb-example");
    const title = example.querySelector(".admonition-title").textContent.trim();
    const key = `try-${place + 1}`;
    const names = steps.map((_, n) => String(n + 1));
    const settings = Rulebook.settings(key, { step: { start: "", values: ["list", ...names] } }, paint);
    const rollers = [];
    const holder = element("div");

    // An example with several rolls lists them only when asked.
    const toggle = singleTap(() => settings.set("step", settings.get("step") ? "" : "list"));
    const opener = steps.length > 1 && element("button", { type: "button", class: "rb-try-step", "aria-description": title, onclick: toggle }, say("site_try"));
    const controls = steps.map(({ label, link }, n) => {
      const text = opener ? label || say("site_try_step", { number: n + 1 }) : say("site_try");
      const attributes = { class: "rb-try-step", "aria-description": title };
      const onclick = singleTap(() => settings.set("step", settings.get("step") !== names[n] ? names[n] : opener ? "list" : ""));
      return link ? element("a", { ...attributes, href: link }, text) : element("button", { ...attributes, type: "button", onclick }, text);
    });

    async function paint() {
      const n = names.indexOf(settings.get("step"));
      controls.forEach((control, m) => control.href || control.setAttribute("aria-expanded", m === n));
      if (opener) {
        opener.setAttribute("aria-expanded", Boolean(settings.get("step")));
        for (const control of controls) control.hidden = !settings.get("step");
      }
      if (!steps[n]?.file) return holder.replaceChildren();
      try {
        await Promise.all(["dice", "roller", `data/${steps[n].file}`].map(load));
      } catch {
        return holder.replaceChildren(element("p", { role: "alert" }, say("site_try_failed")));
      }
      if (!rollers[n]) Rulebook.rolling.roller.create((rollers[n] = element("div")), RulebookRollers[steps[n].file], { ...steps[n], key: n ? `${key}-${n + 1}` : key });
      if (settings.get("step") === names[n]) holder.replaceChildren(rollers[n]);
    }

    example.append(element("div", { class: "rb-try" }, element("div", { class: "rb-try-steps" }, opener, controls), holder));
    paint().then(() => settings.reveal(holder));
  });
})();
