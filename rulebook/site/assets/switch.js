// The edition switch opens the other edition at the place being read.
(() => {
  const link = document.querySelector(".rb-switch a");
  if (!link) return;
  // The GM's page lists the places that the player's has too. The player's are all in the GM's.
  const shared = link.dataset.shared?.split(" ");
  const READING_LINE = 120;

  const aim = () => {
    const places = [...document.querySelectorAll(".md-content :is(h2, h3, h4, .admonition)[id]")];
    const passed = places.filter(
      (place) =>
        (!shared || shared.includes(place.id)) &&
        place.offsetParent &&
        place.getBoundingClientRect().top <= READING_LINE,
    );
    // Near the foot of a page, a place that was jumped to cannot reach the top of the window.
    const jumped = places.find((place) => place.matches(":target") && (!shared || shared.includes(place.id)));
    const top = jumped?.getBoundingClientRect().top;
    const place = top >= 0 && top < innerHeight ? jumped : passed.at(-1);
    if (place) link.hash = place.id;
    else link.href = link.href.split("#")[0];
  };
  for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, aim);
})();
