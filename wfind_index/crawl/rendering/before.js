// Runs before the page's own scripts.
(() => {
  window.open = () => null
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport']) delete window[name]

  // The page is not done while a short timer runs, unless that is a link in a chain of them, as in polling.
  const [LONGEST_DELAY, LONGEST_CHAIN] = [3000, 3]
  const { setTimeout, clearTimeout } = window
  const timers = new Set()
  let chain = 0
  window.setTimeout = (call, delay, ...more) => {
    if (typeof call !== 'function') return setTimeout(call, delay)
    const link = chain + 1
    const id = setTimeout(() => {
      timers.delete(id)
      chain = link
      try { call.apply(window, more) } finally { chain = 0 }
    }, delay)
    if (link <= LONGEST_CHAIN && !(delay > LONGEST_DELAY)) timers.add(id)
    return id
  }
  window.clearTimeout = id => {
    timers.delete(id)
    clearTimeout(id)
  }

  const shown = root => [...root.querySelectorAll('*')]
    .reduce((text, { shadowRoot }) => shadowRoot ? text + shadowRoot.textContent + shown(shadowRoot) : text, '')
  Object.defineProperty(window, 'wfindState', {
    value: () => {
      const text = ((document.body?.innerText ?? '') + shown(document)).trim()
      return [text.length, timers.size > 0 || document.readyState !== 'complete']
    },
  })
})()
