// What to change. A finding opens, to show every node and image, when it is chosen.

function drawFindings({ findings }) {
  for (const finding of findings) {
    const tags = finding.tags.map((tag) => span('tag', tag));
    const heading = div('heading', bold(`+${finding.cost}`), span('rule', finding.rule), ...tags);
    finding.body = div('body');
    finding.view = element(
      'article',
      `finding ${finding.severity}`,
      heading,
      sentence('message', finding.message, finding),
      finding.body,
    );
    choosable(finding.view, ({ target }) => {
      // A click on the text leaves the finding open, since it may be the first of a double click that selects.
      if (choice?.subject !== finding) chooseFinding(finding);
      else if (target === finding.view || heading.contains(target)) clearChoice();
    });
    closeFinding(finding);
  }
  fillGroup(
    $('#findings'),
    findings.map((finding) => finding.view),
  );
}

// A text names every node or image. The middle of a long list is folded, so that the rest of the sentence shows.
function sentence(className, text, finding) {
  const FOLD_FROM = 3;
  const named = finding.steps.flatMap((step) => [...step.nodes, ...step.assets.map((asset) => asset.path)]);
  const names = new Set([...named, ...finding.items.map((item) => item.node)].map(lastName));
  const view = div(className);
  let run = [];
  for (const piece of [...text.split(/(?<=, |、|，)/), '']) {
    if (names.has(lastName(piece).replace(/(, |、|，)$/, '')) && view.firstChild) {
      run.push(piece);
      continue;
    }
    const listed = run.length < FOLD_FROM ? withQuietFolders(run.join('')) : fold(run);
    view.append(listed, withQuietFolders(piece));
    run = [];
  }
  return view;
}

function fold(pieces) {
  const view = span('fold', `+${pieces.length}`);
  view.title = pieces.join('');
  return choosable(view, () => view.replaceWith(withQuietFolders(pieces.join(''))));
}

function closeFinding(finding) {
  finding.view.classList.remove('open');
  fill(finding.body, [
    stepList(finding, (step) => {
      const text = sentence('step-text', step.text, finding);
      if (isInAnotherFile(step)) text.append(' ', span('muted', `(${lastName(step.file)})`));
      return element('li', '', text);
    }),
  ]);
}

function isInAnotherFile(step) {
  return Boolean(step.file) && step.file !== stage.model.result.name;
}

function stepList(finding, viewOf) {
  if (!finding.steps.length) return sentence('remedy', finding.remedy, finding);
  return fill(element('ol', 'steps'), finding.steps.map(viewOf));
}

function openFinding(finding) {
  if (finding.view.classList.contains('open')) return;
  const inSteps = new Set(finding.steps.flatMap((step) => step.items));
  const others = finding.items.filter((item) => !inSteps.has(item));
  finding.view.classList.add('open');
  fill(finding.body, [
    stepList(finding, (step) => stepView(step, finding)),
    factList([[say('concerned'), others.length && chipsWithin(finding, others)]]),
    fillList(element('ul', 'remarks'), finding.remarks),
    div('why', content.rules[finding.rule]),
  ]);
}

function stepView(step, finding) {
  const isHere = !isInAnotherFile(step);
  const nodes = step.items.length ? chipsWithin(finding, step.items) : null;
  // In another file the nodes have other paths, and there is one of each, however many copies show here.
  const paths = !(isHere && nodes) && pathList(step.nodes);
  const facts = factList([
    [say('open'), !isHere && fileLink(step.file)],
    [say('nodes'), paths],
    [say('next-to'), step.anchor && span('anchor', withQuietFolders(step.anchor))],
    [isHere ? say('nodes') : say('shown-as'), nodes],
  ]);
  const view = element('li', '', sentence('step-text', step.text, finding), assetTiles(step.assets), facts);
  return choosable(view, () => chooseWithin(finding, view, step.items, [step]));
}

function chipsWithin(finding, items) {
  return nodeChips(items, (item) => {
    const chip = nodeChip(item, () => chooseWithin(finding, chip, [item], finding.steps));
    return chip;
  });
}

function describeFinding(items, moves) {
  if (!items.length) return [hint()];
  if (items.length === 1 && !moves.length) return describeNode(items[0]);
  const legend = [
    items.length && span('key lit-key', say('lit-key')),
    moves.length && span('key move-key', say('move-key')),
  ];
  const calls = batchesOf(items);
  return [
    fill(element('p', 'lead'), legend.filter(Boolean)),
    factList([[say('in-calls'), calls.length && fill(div('chips'), calls.map(callNumber))]]),
  ];
}
