// Run in the page: the visible texts that are too faint or too small, and the controls that have no name.
window.audit = () => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const colour of layers) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const linear = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => {
      const level = byte / 255;
      return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
  };
  const problems = new Set();
  let measured = 0;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !element.checkVisibility() || element.closest("svg, .katex")) continue;
    const layers = [];
    for (let at = element; at; at = at.parentElement) layers.unshift(getComputedStyle(at).backgroundColor);
    const { color, fontSize } = getComputedStyle(element);
    const [dark, light] = [luminance(layers), luminance([...layers, color])].sort((a, b) => a - b);
    const ratio = (light + 0.05) / (dark + 0.05);
    measured++;
    if (ratio < 4.5 || Number.parseFloat(fontSize) < 12)
      problems.add(`${element.className}: ${ratio.toFixed(2)}, ${fontSize}`);
  }
  for (const control of document.querySelectorAll("a, button, select, input:enabled")) {
    const name = control.ariaLabel || control.textContent.trim() || control.title || control.labels?.[0]?.textContent;
    if (!name) problems.add(`no name: ${control.outerHTML.slice(0, 80)}`);
  }
  return { measured, problems: [...problems] };
};
