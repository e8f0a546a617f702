// What `mkdocs serve` offers in place of the worker: it removes the one that a hosted build left at this address.
addEventListener("install", () => skipWaiting());

addEventListener("activate", (event) => {
  const retire = async () => {
    for (const name of await caches.keys()) {
      if (name.startsWith(`rulebook ${registration.scope} `)) await caches.delete(name);
    }
    await registration.unregister();
    // Not awaited: a navigation waits for this event to end.
    for (const page of await clients.matchAll({ type: "window" })) page.navigate(page.url.split("#")[0]);
  };
  event.waitUntil(retire());
});
