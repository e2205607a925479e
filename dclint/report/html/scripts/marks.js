// What is drawn over the art: batch colours, the outlines of a choice, and the arrows of a move.
// These draw in the page's pixels. `project` takes a point of the world there.

const LIT = '#ffe14d';
const MOVE = '#4de1ff';
const DARK = '#11151c';
const TAG_HEIGHT = 14;
const MAX_TAGS = 400;

class Marks {
  constructor(context, project, size) {
    Object.assign(this, { context, project, size, tags: [] });
    Object.assign(context, { font: `600 10px ${FONT}`, textBaseline: 'middle', lineJoin: 'round' });
  }

  // A tag that would cover another, or be cut by the edge, is left out or moved in: it is whole or absent.
  tag(text, point, colour) {
    const { context, size: [viewWidth, viewHeight] } = this;
    const width = context.measureText(text).width + 6;
    const [wantedX, wantedY] = this.project(point);
    if (wantedX > viewWidth || wantedY > viewHeight || this.tags.length > MAX_TAGS) return;
    const x = Math.max(0, Math.min(wantedX, viewWidth - width));
    const y = Math.max(0, Math.min(wantedY, viewHeight - TAG_HEIGHT));
    const box = [x, y, x + width, y + TAG_HEIGHT];
    if (!this.tags.some((other) => intersection(other.box, box))) this.tags.push({ text, box, colour });
  }

  drawTags() {
    const { context } = this;
    for (const { text, box, colour } of this.tags) {
      const [x, y] = box;
      context.fillStyle = colour;
      context.fill(outlineOf({ rect: box, radius: 3 }));
      context.fillStyle = DARK;
      context.fillText(text, x + 3, y + TAG_HEIGHT / 2 + 0.5);
    }
  }

  stroke(path, colour, width) {
    Object.assign(this.context, { strokeStyle: `${DARK}b0`, lineWidth: width + 2 });
    this.context.stroke(path);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.stroke(path);
  }

  outline(item, colour) {
    this.stroke(polygon(corners(item.look).map(this.project)), colour, 2);
  }

  // `box` is the part of the item that shows. Backgrounds get no wash, which would tint everything on them.
  colourBatch(item, box, washed) {
    const { context } = this;
    const [left, bottom, right, top] = box;
    const path = outlineOf({ rect: [...this.project([left, top]), ...this.project([right, bottom])] });
    const colour = batchColour(item.batch);
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.25, globalAlpha: 0.16 });
    if (washed) context.fill(path);
    context.globalAlpha = 1;
    context.stroke(path);
    this.tag(item.batch.number, [left, top], colour);
  }

  // A bow from the node that moves to the node that it is then drawn next to.
  arrow({ item, target }) {
    const HEAD = 9;
    const BOW = 0.35;
    const [[fromX, fromY], [toX, toY]] = [item, target].map((end) => this.project(middleOf(end.box)));
    const bend = [(fromX + toX) / 2 + BOW * (toY - fromY), (fromY + toY) / 2 - BOW * (toX - fromX)];
    const [bendX, bendY] = bend;
    const heading = Math.atan2(toY - bendY, toX - bendX);
    const path = new Path2D();
    path.moveTo(fromX, fromY);
    path.quadraticCurveTo(...bend, toX, toY);
    for (const angle of [heading - 0.5, heading + 0.5]) {
      path.moveTo(toX, toY);
      path.lineTo(toX - HEAD * Math.cos(angle), toY - HEAD * Math.sin(angle));
    }
    this.stroke(path, MOVE, 2);
  }

  moves(moves) {
    const { context } = this;
    context.setLineDash([5, 4]);
    for (const [target, name] of new Map(moves.map((move) => [move.target, move.name]))) {
      const [left, bottom] = target.box;
      this.outline(target, MOVE);
      this.tag(name || lastName(target.node), [left, bottom], MOVE);
    }
    context.setLineDash([]);
    for (const move of moves) this.arrow(move);
  }
}
