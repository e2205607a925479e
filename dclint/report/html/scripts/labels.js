// Labels, in the game's font where the page has it, and else in the browser's.

const FONT = 'Arial, "Helvetica Neue", "PingFang SC", "Microsoft YaHei", sans-serif';
const NARROWEST = 0.55; // the game's font may be this much narrower, so text is squeezed to the saved width
const SHRINK_STEP = 0.9;
const WORDS = /[^\s\u2e80-\uffef-]+-?|./gu; // a line may end after each
const fonts = new Map();

// A file that is no font, such as a Git LFS pointer, is passed over.
function loadFont(number) {
  if (!fonts.has(number)) {
    const bytes = Uint8Array.from(atob(content.fonts[number]), (letter) => letter.charCodeAt(0));
    const loading = new FontFace(`game${number}`, bytes).load();
    fonts.set(
      number,
      loading.then(
        (face) => document.fonts.add(face),
        () => null,
      ),
    );
  }
  return fonts.get(number);
}

function drawLabel(context, label, colour) {
  if (label.clamp) context.clip(outlineOf(label));
  if (label.glyphs?.every((glyph) => decoded.has(glyph.image))) {
    for (const glyph of label.glyphs) drawSprite(context, glyph, colour);
    return;
  }
  const style = `${label.italic ? 'italic' : ''} ${label.bold ? 'bold' : ''}`;
  context.font = `${style} ${label.size}px game${label.font}, ${FONT}`;
  label.layout ??= layOut(label, (text) => context.measureText(text).width);
  const { lines, scale } = label.layout;
  const [left, , , top] = label.rect;
  const [alignX, alignY] = label.align;
  context.translate(left + alignX * widthOf(label.rect), top - alignY * heightOf(label.rect));
  context.scale(scale, -scale);
  Object.assign(context, { textBaseline: 'middle', lineJoin: 'round', fillStyle: cssColour(colour) });
  if (label.outline) {
    context.lineWidth = 2 * label.outline;
    context.strokeStyle = cssColour(label.outlineColour, label.outlineColour.at(-1));
  }
  for (const [number, { text, width }] of lines.entries()) {
    const at = [-alignX * width, (number + 0.5 - alignY * lines.length) * label.lineHeight];
    if (label.outline) context.strokeText(text, ...at, width);
    context.fillText(text, ...at, width);
  }
}

function layOut(label, measure) {
  const [width, height] = [Math.abs(widthOf(label.rect)), Math.abs(heightOf(label.rect))];
  for (let scale = 1; ; scale *= SHRINK_STEP) {
    const room = width / scale;
    const texts = label.wrap ? label.lines.flatMap((line) => wrapped(line, room, measure)) : label.lines;
    const lines = texts.map((text) => ({ text, width: measure(text) }));
    const tallness = (lines.length - 1) * label.lineHeight + label.size;
    const fits = tallness * scale <= height && lines.every((line) => line.width <= room);
    if (label.shrink && !fits && scale * label.size > 1) continue;
    if (!label.clamp)
      for (const line of lines) line.width = Math.max(Math.min(line.width, room), NARROWEST * line.width);
    return { lines, scale };
  }
}

function wrapped(text, room, measure) {
  const lines = [''];
  const words = (text.match(WORDS) ?? []).flatMap((word) => (NARROWEST * measure(word) > room ? [...word] : [word]));
  for (const word of words) {
    const line = lines.at(-1);
    if (line && word.trim() && measure(line + word) > room) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trimEnd());
}
