// The server's reports, as elements.

const ELEMENTS = new Set(
  `article section footer div span p h2 h3 strong a ul li dl dt dd details summary figure figcaption
  table thead tbody tr th td svg g rect line polyline polygon circle text`.split(/\s+/),
);

const ATTRIBUTES = new Set(
  `class role scope tabindex aria-label data-label viewBox width height x y x1 x2 y1 y2 cx cy r dx dy points
  opacity fill stroke stroke-width transform text-anchor font-family font-size font-weight`.split(/\s+/),
);

/** @param {Element} element */
function clean(element) {
  const link = element.getAttribute("href");
  for (const name of element.getAttributeNames()) {
    if (!ATTRIBUTES.has(name)) element.removeAttribute(name);
  }
  if (element instanceof HTMLAnchorElement && link?.startsWith("data:image/svg+xml;")) {
    element.href = link;
    element.download = "chart.svg";
  }
}

/** @param {string} html As the server has just made it. */
export function report(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * One that was imported may hold anything, so only what reports are made of is let through.
 * @param {string} html
 */
export function storedReport(html) {
  const content = report(html);
  for (const element of content.querySelectorAll("*")) {
    if (ELEMENTS.has(element.localName)) clean(element);
    else element.remove();
  }
  return content;
}
