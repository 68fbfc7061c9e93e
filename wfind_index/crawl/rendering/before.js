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

  // On a busy machine, a request may be long under way before or after our fetcher sees it.
  let requests = 0
  const ended = () => { requests-- }
  for (const [owner, name] of [[window, 'fetch'], [Response.prototype, 'text'], [Response.prototype, 'json']]) {
    const original = owner[name]
    owner[name] = function (...given) {
      requests++
      return original.apply(this, given).finally(ended)
    }
  }
  const { send } = XMLHttpRequest.prototype
  XMLHttpRequest.prototype.send = function (...given) {
    this.addEventListener('loadend', ended, { once: true })
    requests++
    return send.apply(this, given)
  }

  const shown = root => [...root.querySelectorAll('*')]
    .reduce((text, { shadowRoot }) => shadowRoot ? text + shadowRoot.textContent + shown(shadowRoot) : text, '')
  Object.defineProperty(window, 'wfindState', {
    value: () => {
      const text = ((document.body?.innerText ?? '') + shown(document)).trim()
      return [text.length, requests > 0 || timers.size > 0 || document.readyState !== 'complete']
    },
  })
})()
