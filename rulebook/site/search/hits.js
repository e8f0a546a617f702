// Answers Material's search box, in the messages that its own worker would use.

const SETUP = 0, READY = 1, QUERY = 2, RESULT = 3;
const MOST_HITS = 50, TEASER_LINES = 3, LINE_LENGTH = 160;
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
let prepare, ranking, pageTitles;

// As HTML, with the matching words marked. A long line is cut to the stretch round the first of them.
function marked(text, words, stems) {
  const matching = words.filter((word) => stems.has(word.stem));
  const lead = text.length > LINE_LENGTH ? (matching[0]?.start ?? 0) - LINE_LENGTH / 2 : 0;
  const from = lead > 0 ? words.find((word) => word.start >= lead).start : 0;
  const to = words.find((word) => word.start > from + LINE_LENGTH)?.start ?? text.length;
  let html = from ? "… " : "", done = from;
  for (const word of matching.filter(({ start }) => start < to)) {
    html += `${escaped(text.slice(done, word.start))}<mark>${word.text}</mark>`;
    done = word.start + word.text.length;
  }
  return html + escaped(text.slice(done, to)) + (to < text.length ? "…" : "");
}

// The lines that match best, in their own order. A rule is short, and is read from its start.
function teaser({ entry: { lines, isRule }, stems }) {
  const matches = (line) => [...stems].filter((stem) => line.phrase.includes(` ${stem} `)).length;
  const most = Math.max(0, ...lines.map(matches));
  const best = lines.filter((line) => matches(line) === most);
  const chosen = isRule ? [...new Set([best[0], ...lines])].slice(0, TEASER_LINES + 2) : best.slice(0, TEASER_LINES);
  return lines.filter((line) => chosen.includes(line)).map((line) => `<p>${marked(line.text, line.words, stems)}</p>`).join("");
}

// A rule that lacks the words shows the glossary entry that has them.
function reason({ through, stems }) {
  if (!through) return "";
  const { doc, lines } = through.entry;
  const text = `${doc.name}: ${lines.map((line) => line.text).join(" ")}`;
  return `<p><em>${marked(text, ranking.read(text), stems)}</em></p>`;
}

// Material heads each item with the last of its parts, which is meant to be the page. A tap on that opens the hit too.
function itemOf(hit, place, typed) {
  const { entry: { doc, lines }, stems, missing } = hit;
  const title = unescaped(doc.title), titleWords = ranking.read(title);
  const present = [...titleWords, ...lines.flatMap((line) => line.words)].filter((word) => stems.has(word.stem));
  const lacking = missing.filter((word) => typed.some((each) => each.stem === word.stem)); // and not a synonym's
  const terms = Object.fromEntries([...present.map((word) => [word.text.toLowerCase(), true]), ...lacking.map((word) => [word.text, false])]);
  const shown = { location: doc.location, title: marked(title, titleWords, stems), text: teaser(hit) + reason(hit), tags: doc.tags, terms, score: MOST_HITS - place };
  const [page, anchor] = doc.location.split("#");
  return anchor ? [shown, { ...shown, title: pageTitles.get(page) ?? "", tags: undefined, score: 0 }] : [shown];
}

addEventListener("message", ({ data: { type, data } }) => {
  if (type === SETUP) {
    prepare = () => (ranking ??= new Ranking(data));
    pageTitles = new Map(data.docs.map((doc) => [doc.location, doc.title]));
    postMessage({ type: READY });
  } else if (type === QUERY && !data) {
    // Every page sends this as it opens. Indexing a long book takes a phone seconds, and most visits need no search.
    postMessage({ type: RESULT, data: { items: [] } });
  } else if (type === QUERY) {
    const hits = prepare().search(data).slice(0, MOST_HITS);
    const typed = ranking.read(data);
    const suggest = hits[0]?.entry.names.flat().map((word) => word.plain).filter((word) => word.startsWith(typed.at(-1).plain));
    postMessage({ type: RESULT, data: { items: hits.map((hit, place) => itemOf(hit, place, typed)), suggest } });
  }
});
