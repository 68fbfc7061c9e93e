// The page as it stands, with shadow trees in place and without styles or scripts, but for the source of formulas.
({ base, links }) => {
  const inert = document.implementation.createHTMLDocument('')
  const copy = node => {
    const twin = inert.importNode(node, false)
    const assigned = node.assignedNodes?.() ?? []
    for (const child of node.shadowRoot?.childNodes ?? (assigned.length ? assigned : node.childNodes)) {
      if (!child.matches?.('script:not([type^="math/"]), noscript, style, meta[charset], meta[http-equiv="content-type" i]')) {
        twin.appendChild(copy(child))
      }
    }
    return twin
  }
  const root = copy(document.documentElement)
  const head = root.querySelector('head') ?? root
  const element = (name, attributes) => {
    const made = inert.createElement(name)
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value)
    return made
  }
  if (base && !root.querySelector('base[href]')) head.prepend(element('base', { href: base }))
  head.prepend(element('meta', { charset: 'utf-8' }))
  for (const href of links) head.append(element('link', { rel: 'service-desc', href }))
  return [root.outerHTML, document.body?.innerText ?? '']
}
