#let data = json(bytes(sys.inputs.data))
#let (green, amber, ink, soft, rule) = data.colours.map(rgb)
#let (cover, ..sections) = data.sections

#set document(title: cover.title)
#set text(font: "Libertinus Serif", size: 11pt, fill: ink, lang: data.language)
#set par(spacing: .95em)
#set list(spacing: .8em)
#set page(paper: "a4", margin: (x: 24mm, y: 24mm), footer: context {
  set text(9pt, soft)
  [#data.footer #h(1fr) #counter(page).display("1 / 1", both: true)]
})
#show title: set text(26pt, green)
#show title: set block(below: .7em)
#show heading.where(level: 1): set text(16pt, green)
#show heading.where(level: 1): set block(above: 1.6em, below: .8em)
#show heading.where(level: 2): set text(13pt)
#show heading.where(level: 2): set block(above: 1.7em, below: .7em)
#show regex("[●○]"): set text(font: "DejaVu Sans Mono", fill: green)
#show table.cell: cell => {
  show regex("^×$"): set text(font: "DejaVu Sans Mono", fill: amber, weight: "bold")
  cell
}
// An address or a code may be wider than its column.
#show regex("[!-~]{30,}"): word => word.text.clusters().join(sym.zws)

#let styles = (
  plain: (:),
  lead: (size: 13pt),
  count: (size: 14pt, weight: "bold", fill: green),
  soft: (size: 9.5pt, fill: soft),
  split: (size: 9.5pt, fill: soft),
  warning: (fill: amber),
  question: (weight: "bold"),
)

#let bar(it) = box(width: 100%, height: 7pt, fill: rule, {
  place(left, rect(width: 100% * it.agree / it.all, height: 100%, fill: green))
  place(right, rect(width: 100% * it.disagree / it.all, height: 100%, fill: amber))
})

#let picture(it) = block(breakable: false, {
  image(bytes(it.svg), width: 100%, alt: it.caption)
  text(9.5pt, soft, it.caption)
})

#let draw = (
  paragraph: it => block(
    sticky: it.style in ("count", "question"),
    spacing: if it.style in ("count", "soft", "split") { .8em } else { 1.1em },
    par(text(..styles.at(it.style), {
      if it.label != "" [#strong(it.label) ]
      it.text
      let colour = if it.style == "count" { amber } else { soft }
      if it.aside != "" [#h(.4em)#box(text(9.5pt, colour, weight: "regular", it.aside))]
    })),
  ),
  quotation: it => block(
    stroke: (left: 2pt + if it.supports { green } else { amber }),
    inset: (left: 10pt, y: 2pt),
    spacing: 1em,
    [“#it.text” \ #text(9pt, soft, it.speaker) #text(9pt, amber, it.warning)],
  ),
  bullets: it => list(..it.rows),
  table: it => text(10pt, table(
    columns: it.widths.map(width => width * 1fr),
    align: (x, _) => horizon + if x >= it.centred_from { center } else { start },
    stroke: (_, _) => (bottom: .5pt + rule),
    inset: (x, _) => (left: 0pt, right: if x >= it.centred_from { 0pt } else { 8pt }, y: 5pt),
    table.header(..it.header.map(name => text(soft, weight: "bold", name))),
    ..it.rows.flatten().map(cell => table.cell(if type(cell) == str { cell } else { bar(cell) })),
  )),
  curve: picture,
  network: picture,
)

#let body(section) = for it in section.blocks { draw.at(it.kind)(it) }

#title()
#body(cover)
#for section in sections {
  let whole = [#heading(level: section.level, section.title) #body(section)]
  // What fits on half a page is not split over two.
  context block(
    width: 100%,
    above: 2.2em,
    breakable: section.blocks.any(it => it.at("rows", default: ()).len() > 20)
      or measure(whole, width: 162mm).height > 125mm,
    whole,
  )
}
