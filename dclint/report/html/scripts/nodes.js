// Nodes and images, as they appear in lists.

// Most nodes are called Label or Sprite, so each comes with its parent and its text.
function nodeName(path, text) {
  const parent = lastName(folderOf(path).slice(0, -1));
  const name = span('node-name', parent && span('muted', `${parent}/`), element('wbr'), lastName(path));
  if (text) name.append(' ', element('q', '', beginningOf(text)));
  name.title = path;
  return name;
}

// Ends between words or characters, and never within a number. Choosing the node shows all of its text.
function beginningOf(text) {
  const [beginning] = text.match(/^.{0,20}[\w.,]{0,16}/su);
  return beginning.length < text.length ? `${beginning}…` : text;
}

// In a text full of paths, the last names stand out, and lines break at the slashes.
function withQuietFolders(text) {
  const parts = text.split(/([^\s/()，、（）]+\/)/).filter(Boolean);
  const quiet = (part) => (part.endsWith('/') ? span('muted', part, element('wbr')) : part);
  return fill(span(''), parts.map(quiet));
}

function imageOf(number) {
  if (!urlOf(number)) return null;
  return Object.assign(element('img', 'art'), { src: urlOf(number), alt: '', loading: 'lazy' });
}

function nodeChip(item, onChoose = () => chooseNode(item)) {
  return choosable(span('chip', imageOf(item.look?.sprite?.image), nodeName(item.node, item.text)), onChoose);
}

// The items of one node, such as the runs of a RichText, share a chip.
function nodeChips(items, chipOf = nodeChip) {
  const byName = new Map(items.map((item) => [`${item.node}\n${item.text}\n${item.box}`, item]));
  const chips = div('chips');
  fillGroup(
    chips,
    [...byName.values()].map((item) => chipOf(item)),
  );
  return chips;
}

function assetTiles(assets) {
  return fill(
    div('assets'),
    assets.map(({ path, image }) => {
      const tile = element('figure', '', imageOf(image), element('figcaption', '', lastName(path)));
      tile.title = path;
      return tile;
    }),
  );
}

function pathList(lines) {
  return lines.length > 0 && fillList(element('ul', 'paths'), lines);
}

// Rows of a name and a value. Those with no value are left out.
function factList(rows) {
  const filled = rows.filter(([, value]) => value);
  return element('dl', '', ...filled.flatMap(([name, value]) => [element('dt', '', name), element('dd', '', value)]));
}

function hint() {
  return element('p', 'muted', say('hint'));
}

function describeNode(item) {
  const { batch } = item;
  return [
    element(
      'p',
      'lead',
      callNumber(batch),
      imageOf(item.look?.sprite?.image),
      bold(lastName(item.node)),
      span('tag', item.kind),
    ),
    factList([
      [say('parent'), folderOf(item.node).slice(0, -1)],
      [say('text'), item.text],
      [say('texture'), batch.texture],
      [say('material'), batch.material],
    ]),
  ];
}
