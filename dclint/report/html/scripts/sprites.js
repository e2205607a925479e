// The embedded images, and how sprites and flat shapes are drawn. Everything draws in its node's space, with y up.

const imageUrls = JSON.parse($('#images').textContent);
const MAX_TILES = 64; // along one side; more are drawn larger
const MAX_TINTS = 400;
const WHITE = [255, 255, 255, 255];
const decoded = new Map();
const tints = new Map();

// An image that equals an earlier one is stored as that one's number.
function urlOf(number) {
  const entry = imageUrls[number];
  return typeof entry === 'number' ? imageUrls[entry] : entry;
}

function spritesOf(look) {
  return look.sprite ? [look.sprite] : (look.label?.glyphs ?? []);
}

// Images and fonts are decoded when a picture first needs them, so that the page opens at once.
function loadArt(model) {
  const looks = [...model.drawn.map((item) => item.look), ...model.masks];
  const numbers = distinct(looks.flatMap(spritesOf).map((sprite) => sprite.image));
  const images = numbers.filter((number) => urlOf(number) && !decoded.has(number)).map(loadImage);
  const fontNumbers = distinct(looks.map((look) => look.label?.font)).filter(Number.isInteger);
  return Promise.all([...images, ...fontNumbers.map(loadFont)]);
}

function loadImage(number) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(decoded.set(number, image));
    image.onerror = resolve;
    image.src = urlOf(number);
  });
}

function tinted(sprite, [red, green, blue]) {
  const image = decoded.get(sprite.image);
  if (!sprite.grey && Math.min(red, green, blue) === 255) return image;
  const key = [sprite.image, red, green, blue, sprite.grey].join();
  if (tints.has(key)) return tints.get(key);
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    // Rec. 709 luma, as in the engine's grey material.
    if (sprite.grey) data.fill(0.2126 * data[at] + 0.7152 * data[at + 1] + 0.0722 * data[at + 2], at, at + 3);
    data[at] *= red / 255;
    data[at + 1] *= green / 255;
    data[at + 2] *= blue / 255;
  }
  context.putImageData(pixels, 0, 0);
  if (tints.size > MAX_TINTS) tints.clear();
  tints.set(key, canvas);
  return canvas;
}

// The pieces along one side. `from` and `to` are shares of the image; `start` and `end` are lengths on the node.
function piecesOf(length, natural, low, high, tiled) {
  const squeeze = Math.min(1, length / (low + high) || 1);
  const [start, end] = [low * squeeze, length - high * squeeze];
  const [from, to] = [low / natural, 1 - high / natural];
  const pieces = [
    { from: 0, to: from, start: 0, end: start },
    { from: to, to: 1, start: end, end: length },
  ];
  const repeats = tiled && to > from;
  const tile = repeats ? Math.max(natural - low - high, (end - start) / MAX_TILES) : end - start;
  for (let at = start; at < end - 1e-6; at += tile) {
    const share = Math.min(1, (end - at) / tile);
    pieces.push({ from, to: from + (to - from) * share, start: at, end: at + tile * share, middle: true });
  }
  return pieces.filter((piece) => piece.end > piece.start);
}

// Moves the edges between pieces onto whole pixels, or a hairline would show between them.
function snap(pieces, scale, offset) {
  const snapped = (at) => (Math.round(at * scale + offset) - offset) / scale;
  for (const piece of pieces) Object.assign(piece, { start: snapped(piece.start), end: snapped(piece.end) });
}

function drawSprite(context, sprite, colour) {
  const image = tinted(sprite, colour);
  const [left, bottom] = sprite.rect;
  const [width, height] = [widthOf(sprite.rect), heightOf(sprite.rect)];
  const [naturalWidth, naturalHeight] = sprite.size ?? [1, 1];
  const [borderLeft, borderBottom, borderRight, borderTop] = sprite.borders ?? [0, 0, 0, 0];
  const tiled = sprite.tiled && sprite.size;
  const columns = piecesOf(Math.abs(width), naturalWidth, borderLeft, borderRight, tiled);
  const rows = piecesOf(Math.abs(height), naturalHeight, borderBottom, borderTop, tiled);
  context.save();
  if (sprite.fill) context.clip(polygon(sprite.fill));
  context.transform(Math.sign(width), 0, 0, Math.sign(height), left, bottom);
  const { a, b, c, d, e, f } = context.getTransform();
  if (columns.length > 1 && !b && !c) snap(columns, a, e);
  if (rows.length > 1 && !b && !c) snap(rows, d, f);
  context.scale(1, -1);
  for (const row of rows) {
    for (const column of columns) {
      if (!(sprite.hollow && row.middle && column.middle)) drawPiece(context, image, column, row);
    }
  }
  context.restore();
}

function drawPiece(context, image, column, row) {
  const THIN = 0.01; // borders that meet leave no middle, and the engine stretches the line between them
  const width = Math.max(THIN, (column.to - column.from) * image.width);
  const height = Math.max(THIN, (row.to - row.from) * image.height);
  const source = [column.from * image.width, (1 - row.to) * image.height, width, height];
  context.drawImage(image, ...source, column.start, -row.end, column.end - column.start, row.end - row.start);
}

function polygon(points) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  path.closePath();
  return path;
}

function outlineOf({ rect, ellipse, radius = 0 }) {
  const [left, bottom] = rect;
  const [width, height] = [widthOf(rect), heightOf(rect)];
  const path = new Path2D();
  if (ellipse) path.ellipse(...middleOf(rect), Math.abs(width) / 2, Math.abs(height) / 2, 0, 0, 2 * Math.PI);
  else path.roundRect(left, bottom, width, height, radius);
  return path;
}

function drawShape(context, shape, colour) {
  const own = shape.colour ?? WHITE;
  if (shape.fill) context.clip(polygon(shape.fill));
  context.fillStyle = cssColour(colour.map((channel, at) => (channel * own[at]) / 255));
  context.fill(outlineOf(shape));
}

function cssColour([red, green, blue], alpha = 255) {
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}
