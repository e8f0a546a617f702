// A page for each of `data.panels`, with its cells three across: the player reference, and the GM screen.
#import "aid.typ": *
#show: aid.with(landscape: data.landscape, size: data.size * 1pt)

// An entry is a rule's id, some text, a heading, or a table with its title.
#let entry(each) = if type(each) == str {
  rule(each)
} else if type(each) == content {
  text(1.04em, each)
} else if "heading" in each {
  heading(level: 2, each.heading)
} else {
  titled(each.title, each.body)
}

#for panel in data.panels {
  pagebreak(weak: true)
  masthead(panel.title)
  grid(columns: (1fr, 1fr, 1fr), gutter: 16pt, ..panel.cells.map(cell => cell.map(entry).join()))
}
