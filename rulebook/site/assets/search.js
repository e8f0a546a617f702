// Mends Material's search box.
(() => {
  const box = document.querySelector(".md-search__input");
  if (!box) return;
  // It heeds only keys, and not words that are pasted, dictated or picked from a phone's suggestions.
  const ask = () => box.dispatchEvent(new Event("keyup"));
  box.addEventListener("input", ask);

  // The worker indexes the book for its first query. A blank one has it start before the reader has typed.
  box.addEventListener("focus", () => {
    for (const text of box.value ? [] : [" ", ""]) {
      box.value = text;
      ask();
    }
  }, { once: true });

  // On a phone it closes by scrolling back to where the reader was, which undoes a jump within the page.
  let wanted = null;
  document.querySelector(".md-search-result").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || link.pathname !== location.pathname) return;
    if (link.hash && document.body.hasAttribute("data-md-scrolllock")) wanted = decodeURIComponent(link.hash.slice(1));
  });
  new MutationObserver(() => {
    if (document.body.hasAttribute("data-md-scrolllock")) return;
    if (wanted) document.getElementById(wanted)?.scrollIntoView();
    wanted = null;
  }).observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
})();
