// A page for each of `data.panels`, in three columns: the player reference, and the GM screen.
#import "/rulebook/aid.typ": *
#show: aid.with(landscape: data.landscape, size: data.size * 1pt)

// An entry is a rule's id, a heading, or a table with its title.
#let entry(each) = if type(each) == str {
  rule(each)
} else if "heading" in each {
  heading(level: 2, each.heading)
} else {
  block(width: 100%, breakable: false, above: 1.05em, {
    heading(level: 3, bookmarked: false, each.title)
    each.body
  })
}

#for panel in data.panels {
  pagebreak(weak: true)
  masthead(panel.title)
  grid(columns: panel.columns.map(_ => 1fr), column-gutter: 15pt, ..panel.columns.map(column => column.map(entry).join()))
}
