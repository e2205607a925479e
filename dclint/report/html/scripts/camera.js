// Which part of the world the picture shows. A view is the point in its middle, and the pixels to a unit.

const MARGIN = 12;
const MAX_SCALE = 1e4; // for a box of no size
const MAX_ZOOM = 64;
const TOO_SMALL = 18; // pixels; a choice smaller than this is zoomed in on
const COMFORTABLE = 64;

function viewOf(box, [width, height], margin = MARGIN) {
  const scales = [(width - 2 * margin) / widthOf(box), (height - 2 * margin) / heightOf(box)];
  const [x, y] = middleOf(box);
  return { x, y, scale: Math.max(1e-9, Math.min(...scales, MAX_SCALE)) };
}

// Clears the canvas, and gives a context that draws in the world.
function prepare(canvas, [width, height], view, density) {
  Object.assign(canvas, { width: Math.ceil(width * density), height: Math.ceil(height * density) });
  const context = canvas.getContext('2d');
  const scale = view.scale * density;
  context.setTransform(scale, 0, 0, -scale, canvas.width / 2 - view.x * scale, canvas.height / 2 + view.y * scale);
  return context;
}

class Camera {
  size = [1, 1];
  zoom = 1; // the reader's own, which a choice keeps where it can

  show(frame) {
    Object.assign(this, { frame, zoom: 1, view: viewOf(frame, this.size) });
  }

  get fitScale() {
    return viewOf(this.frame, this.size).scale;
  }

  project = ([x, y]) => {
    const {
      size: [width, height],
      view,
    } = this;
    return [width / 2 + (x - view.x) * view.scale, height / 2 - (y - view.y) * view.scale];
  };

  unproject([x, y]) {
    const {
      size: [width, height],
      view,
    } = this;
    return [view.x + (x - width / 2) / view.scale, view.y - (y - height / 2) / view.scale];
  }

  get box() {
    const [width, height] = this.size;
    return [...this.unproject([0, height]), ...this.unproject([width, 0])];
  }

  pan(right, down) {
    this.view.x -= right / this.view.scale;
    this.view.y += down / this.view.scale;
  }

  // The point under `pivot` stays where it is.
  zoomBy(factor, pivot = this.size.map((side) => side / 2)) {
    const held = this.unproject(pivot);
    const wanted = (this.view.scale * factor) / this.fitScale;
    if (wanted <= 1) return this.show(this.frame);
    this.zoom = Math.min(MAX_ZOOM, wanted);
    this.view.scale = this.fitScale * this.zoom;
    const [[x, y], [pivotX, pivotY]] = [this.project(held), pivot];
    this.pan(pivotX - x, pivotY - y);
  }

  // Brings the boxes into view. With `enlarge`, also close enough to see.
  follow(boxes, { enlarge }) {
    const target = this.targetOf(boxes);
    if (this.zoom === 1) this.view = viewOf(union([this.frame, target ?? this.frame]), this.size);
    if (!target) return;
    const closest = viewOf(target, this.size);
    const side = Math.max(widthOf(target), heightOf(target));
    if (this.zoom > 1) {
      this.view = { ...closest, scale: Math.min(closest.scale, this.fitScale * this.zoom) };
    } else if (enlarge && side > 0 && side * this.view.scale < TOO_SMALL) {
      this.view = { ...closest, scale: Math.min(COMFORTABLE / side, this.fitScale * MAX_ZOOM) };
    }
  }

  // Of a box that reaches beyond the frame, such as a background, the part inside counts.
  // Boxes far outside are given up for those inside, which would become too small to see.
  targetOf(boxes) {
    const inside = union(boxes.map((box) => intersection(box, this.frame)).filter(Boolean));
    const all = union(boxes.map((box) => intersection(box, this.frame) ?? box));
    const isTooFar = inside && viewOf(union([all, this.frame]), this.size).scale < this.fitScale / 2;
    return isTooFar ? inside : all;
  }
}
